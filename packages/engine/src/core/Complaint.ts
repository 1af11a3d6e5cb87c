/** One way in which an object's status says that it is unwell. */
export interface Complaint {
  /**
   * `failed`: it says so outright. `unready`: it does not work, perhaps not yet.
   * `changing`: its controller is at work, which is a fault only if that never ends.
   */
  stage: 'failed' | 'unready' | 'changing';
  /** Follows the object's name: "reports Ready=False". */
  fault: string;
  /** The condition's type, if it is one. */
  type?: string;
  reason?: string;
  message?: string;
  /** Its controller has not acted on it, rather than tried and failed. */
  unattended?: boolean;
  /** When it began, in ms, if the object tells. */
  since?: number;
}
