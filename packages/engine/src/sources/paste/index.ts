export { addPaste, sightingsIn } from './addPaste';
export { PasteReader } from './PasteReader';
