import { Kind } from '../../core/Kind';
import { clip } from '../../core/prose';
import { Registry } from '../../core/Registry';
import { InputFile } from './capture/InputFile';
import {
  InputError,
  InputTooLargeError,
  toInputError,
  TruncatedError,
  UnreadTextError,
} from './input/InputError';
import { kindInFileName, NAMED_AS_OBJECTS } from './layouts/FileRole';

const ARCHIVE = /\.(?:tar|tgz|zip)(?:\.gz)*$/i;
const LOG_OR_PACKED = /\.(?:log|gz|xz|bz2|zst|7z|rar)$/i;

/** Other files may lie in a folder for reasons of their own. */
function isMeantForUs({ path, folder, size, isLink }: InputFile): boolean {
  if (folder.layout !== 'loose' && folder.layout !== 'sos') return true;
  if (NAMED_AS_OBJECTS.test(path)) return true;
  return isLink
    ? !/\.\w+$/.test(path)
    : LOG_OR_PACKED.test(path) && !(size === 0 && path.endsWith('.log'));
}

/**
 * Records what a broken file costs; `seen` is set if it began as objects.
 * Throws if it is the whole input, unless that was only cut.
 */
export function noteBroken(
  file: InputFile,
  error: unknown,
  registry: Registry,
  seen?: Set<Kind>,
): void {
  const { path, folder, role, isArchive } = file;
  if (error instanceof InputTooLargeError) throw error;
  if (!path) {
    if (!(error instanceof TruncatedError)) throw error;
    folder.refusal = error;
  }
  const { problem, advice } = toInputError(error);
  const detail = `${clip(path, 500) || 'The input'} ${problem}`;
  folder.refusal ??= new InputError(
    `holds nothing to judge: ${detail}`,
    advice,
  );
  // Too little may be left of an archive to know it by.
  const isCut = error instanceof TruncatedError || ARCHIVE.test(path);
  const isPassedOver = isCut || error instanceof UnreadTextError;
  if (!isPassedOver && !isArchive && !seen && !isMeantForUs(file)) return;

  // What it should have held: by the layout, by what came before the break, or by its name.
  const expected = role.is === 'objects' ? role : undefined;
  const kinds =
    !expected?.kind && seen?.size
      ? seen
      : [expected && (expected.kind ?? kindInFileName(path, registry))];
  const remedy =
    folder.layout === 'loose' ? advice : 'Copy or gather it again.';
  for (const kind of kinds) {
    folder.gaps.push({
      kind,
      namespace: expected?.namespace,
      state: 'failed',
      detail,
      advice: expected?.optional ? undefined : remedy,
      isPassedOver,
      path,
      container: isArchive ? path && `${path}/` : undefined,
    });
  }
}
