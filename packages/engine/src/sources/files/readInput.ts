import { stat } from 'node:fs/promises';
import { Registry } from '../../core/Registry';
import { builtIn } from '../../packs';
import { fileEntry, folderEntries } from './archives/folderEntries';
import { Capture } from './capture/Capture';
import { CapturedState, toState } from './capture/toState';
import { EntryReader } from './EntryReader';
import { Input } from './Input';
import { toInputError } from './InputError';

async function feed(reader: EntryReader, input: Input): Promise<void> {
  if ('stream' in input) {
    await reader.readWhole({ path: '', open: () => input.stream });
    return;
  }
  const stats = await stat(input.path);
  if (stats.isDirectory()) await reader.readEach(folderEntries(input.path));
  else
    for (const entry of fileEntry('', input.path, stats))
      await reader.readWhole(entry);
}

/** A cluster's state from a dump or a log, and the time at which to judge it. Throws an `InputError`. */
export async function readInput(
  input: Input,
  now?: number,
  registry: Registry = builtIn,
): Promise<CapturedState> {
  const capture = new Capture();
  await feed(new EntryReader(capture, now), input).catch(error => {
    throw toInputError(error);
  });
  const name = 'path' in input ? input.path : input.name;
  return toState(registry, capture, name, now);
}
