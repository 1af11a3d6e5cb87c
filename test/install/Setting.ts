import type { Lab } from '../lab';
import type { Guide } from './Guide';

/** What every install is tried against. */
export interface Setting {
  guide: Guide;
  lab: Lab;
  /** The name of the one CSV in the lab that has failed. */
  brokenCsv: string;
  /** A file with the lab's CSVs, as kubectl prints them. */
  dump: string;
}
