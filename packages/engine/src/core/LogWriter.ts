/** A component whose log a pack knows. Phrases have 8 characters or more. */
export interface LogWriter {
  /** Phrases and source files that only the writers that list them log. They tell joined logs apart. */
  phrases: readonly string[];
  neverKlog?: boolean;
  /** What it says as it starts. */
  startUp?: readonly string[];
  /** What it says when all is well. A log without these or any message is not judged. */
  routine: readonly string[];
  /** Errors that it logs all day. Like the next two, they count in any log. */
  noise?: readonly RegExp[];
  /** Errors that it logs now and then when healthy, but not all the time. */
  passing?: readonly RegExp[];
  /** Warnings that report a failure. */
  failures?: readonly RegExp[];
}
