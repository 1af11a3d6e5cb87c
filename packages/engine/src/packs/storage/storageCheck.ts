import { Check } from '../../core/Check';
import { StorageClass } from './kinds';

/** Events alone would let it guess, and nothing is claimed of a subject that may not be read. */
export function storageCheck(check: Omit<Check, 'subject'>): Check {
  return {
    ...check,
    subject: 'storage',
    run: state =>
      state.coverageOf(StorageClass) === 'forbidden' ? [] : check.run(state),
  };
}
