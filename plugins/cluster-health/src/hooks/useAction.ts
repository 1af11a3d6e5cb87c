import { useState } from 'react';
import { Failure, failureOf } from '../api/failureOf';

export interface Action {
  busy: boolean;
  failure?: Failure;
  /** Never rejects: what went wrong is in `failure`. */
  run(work: () => Promise<void>): Promise<void>;
}

/** The progress of a change that the user asks for. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false });
  return {
    ...state,
    run: async work => {
      setState({ busy: true });
      try {
        await work();
        setState({ busy: false });
      } catch (error) {
        setState({ busy: false, failure: failureOf(error) });
      }
    },
  };
}
