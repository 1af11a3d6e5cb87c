import { useState } from 'react';
import useDebounce from 'react-use/esm/useDebounce';

/** Follows `text` once typing pauses, so that not every key makes a request. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useDebounce(() => setSettled(text), 200, [text]);
  return settled;
}
