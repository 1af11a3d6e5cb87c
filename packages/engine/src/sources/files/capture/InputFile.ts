import { Entry } from '../archives/Entry';
import { FileRole } from '../layouts/FileRole';
import { Folder } from './Folder';

/** An entry with its place in the input. Its path is empty if it is the whole input. */
export interface InputFile extends Entry {
  folder: Folder;
  role: FileRole;
  open: NonNullable<Entry['open']>;
  isArchive?: boolean;
}
