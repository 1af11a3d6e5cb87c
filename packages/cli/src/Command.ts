import type { Readable } from 'node:stream';

/** The parts of the process that commands use. */
export interface Terminal {
  stdin: Readable & { isTTY?: boolean };
  stdout: {
    write(text: string): unknown;
    isTTY?: boolean;
    columns?: number;
    hasColors?(): boolean;
  };
  stderr: { write(text: string): unknown };
}

export interface Command {
  summary: string;
  help: string;
  /** Resolves to the exit status. */
  run(args: string[], terminal: Terminal): Promise<number>;
}

/** As monitoring plugins have them. Wrong usage is `unknown` too. */
export const EXIT = {
  healthy: 0,
  warning: 1,
  critical: 2,
  unknown: 3,
} as const;

export class UsageError extends Error {
  readonly name = 'UsageError';
}
