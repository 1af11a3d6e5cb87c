import { Registry } from '../../core/Registry';
import { latest } from '../../core/time';
import { collectorGaps } from './capture/apiErrors';
import { Capture } from './capture/Capture';
import { CapturedState } from './capture/captureTime';
import { InputFile } from './capture/InputFile';
import { toState } from './capture/toState';
import { filesIn } from './filesIn';
import { Input } from './input/Input';
import { toInputError } from './input/InputError';
import { LIMITS, MIB } from './input/limits';
import { peek } from './input/peek';
import { parseTimestamps } from './layouts/mustGather';
import { noteBroken } from './noteBroken';
import { decode } from './text/decode';
import { LogTail } from './text/LogTail';
import { TextFile } from './TextFile';

async function smallText({ open }: InputFile): Promise<string> {
  return (await peek(decode(open()), MIB)).head.join('');
}

/** Reads a file as what its path says that it is. A broken one costs only itself. */
async function readFile(file: InputFile, capture: Capture): Promise<void> {
  const { role, folder, size = 0 } = file;
  const text = new TextFile(file, capture);
  try {
    if (role.is === 'objects') {
      if (role.kind && role.wholeGroup) folder.wholeGroups.add(role.kind.group);
      await text.read(role);
    } else if (role.is === 'podLog') {
      const skipped = Math.max(0, size - LIMITS.podLogTailBytes);
      const tail = new LogTail(skipped > 0);
      for await (const chunk of decode(file.open(skipped))) tail.write(chunk);
      text.addPodLog(role.pod, tail);
    } else if (role.is === 'timestamps') {
      folder.timestamps.push(...parseTimestamps(await smallText(file)));
    } else if (role.is === 'collectorErrors') {
      const json = await smallText(file);
      folder.gaps.push(
        ...collectorGaps(file.path, json, capture.registry, role.kind),
      );
    }
  } catch (error) {
    noteBroken(file, error, capture.registry, text.objects?.kinds);
  }
  if (text.objects?.kinds.size)
    folder.savedAt = latest([folder.savedAt, file.modifiedAt ?? Date.now()]);
}

/** A cluster's state from a dump or a log, and the time at which to judge it. Throws an `InputError`. */
export async function readInput(
  input: Input,
  registry: Registry,
  now?: number,
): Promise<CapturedState> {
  const capture = new Capture(registry, now);
  try {
    for await (const file of filesIn(input, capture))
      await readFile(file, capture);
  } catch (error) {
    throw toInputError(error);
  }
  return toState(capture, 'path' in input ? input.path : input.name);
}
