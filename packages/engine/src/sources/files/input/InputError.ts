import { maskSecrets } from '../../../core/maskSecrets';
import { clip } from '../../../core/prose';
import { LIMITS } from './limits';

export const GET_OBJECTS =
  '`kubectl get csv,csr,leases,events,nodes,pods -A -o json` (without csv where there is no OLM)';

/** What is wrong with an input, or with one file in it. */
export class InputError extends Error {
  readonly name = 'InputError';

  constructor(
    /** Reads on from the file's name: "is empty". Never quotes an object's content. */
    readonly problem: string,
    readonly advice = `Save the output of ${GET_OBJECTS}, or run \`cluster-health snapshot\`.`,
  ) {
    super(`The input ${problem}. ${advice}`);
  }
}

/** Ends the whole input, where a plain `InputError` costs one file of it. */
export class InputTooLargeError extends InputError {
  constructor(problem: string) {
    super(
      problem,
      'Unpack it and pass the folder that holds the cluster’s objects.',
    );
  }
}

/** What came before the cut is judged, but never as healthy. */
export class TruncatedError extends InputError {}

/** A text that may well show a fault, so that it is a loss whatever its file is called. */
export class UnreadTextError extends InputError {}

/** A table or a description that was not understood, or that a collector wrote beside its objects. It costs only itself. */
export class OutputForPeopleError extends InputError {
  constructor() {
    super(
      'holds a table or a description that was not read',
      `Run \`kubectl get\` with \`-o json\` or \`-o yaml\` instead, such as ${GET_OBJECTS}.`,
    );
  }
}

/** A line of the input, fit to be quoted in an error. */
export function excerpt(line: string): string {
  return clip(maskSecrets(line.slice(0, 4000)), 300);
}

const SYSTEM_PROBLEMS: Record<string, [string, string]> = {
  ENOENT: ['does not exist', 'Check the path.'],
  ENOTDIR: ['does not exist', 'Check the path.'],
  EACCES: ['may not be read', 'Check its permissions.'],
  EPERM: ['may not be read', 'Check its permissions.'],
};

export function toInputError(error: unknown): InputError {
  if (error instanceof InputError) return error;
  const { code = '', message } = error as NodeJS.ErrnoException;
  const [problem, advice] = SYSTEM_PROBLEMS[code] ?? [
    `could not be read: ${message}`,
    'Copy it again.',
  ];
  return new InputError(problem, advice);
}

export function damagedArchive(error: unknown): InputError {
  if (error instanceof InputError) return error;
  return new TruncatedError(
    `is a truncated or damaged archive (${(error as Error).message})`,
    'Copy it again.',
  );
}

export function tooManyEntries(): InputError {
  return new InputTooLargeError(
    `has more than ${LIMITS.entries.toLocaleString('en')} files, which is the limit`,
  );
}
