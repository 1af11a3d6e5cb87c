/* eslint-disable jest/no-standalone-expect -- tests assert through these methods */
import {
  ClusterConnection,
  Reading,
  watchCluster,
  WatchOptions,
} from '@cluster-health/engine';
import { waitFor } from '../../lab';

/** Short enough for quick tests, and long enough that a busy machine is not taken for a fault. */
export const QUICK = {
  credentialRetry: 200,
  minBackoff: 100,
  maxBackoff: 1000,
  settle: 200,
  failing: 500,
  behind: 5000,
  probe: 1000,
  debounce: 20,
};

/** Watches a cluster and records every reading. */
export class Observer {
  private static readonly running: Observer[] = [];

  static stopAll() {
    for (const observer of Observer.running.splice(0)) observer.watch.stop();
  }

  readonly readings: Reading[] = [];
  readonly watch;

  constructor(connection: ClusterConnection, options: WatchOptions = {}) {
    const timings = { ...QUICK, ...options.timings };
    // On a busy machine, etcd really is slow.
    const checks = { 'etcd-slow': { enabled: false }, ...options.checks };
    this.watch = watchCluster(
      connection,
      { ...options, timings, checks },
      reading => this.readings.push(reading),
    );
    Observer.running.push(this);
  }

  get latest() {
    return this.readings.at(-1);
  }

  get verdicts() {
    return this.readings.flatMap(each =>
      'verdict' in each ? [each.verdict] : [],
    );
  }

  /** Waits for a verdict that matches, and returns its reading. */
  sees(verdict: object) {
    return waitFor(() => {
      expect(this.latest).toMatchObject({ verdict });
      return this.latest;
    });
  }

  seesError(pattern: RegExp) {
    return waitFor(() =>
      expect(this.latest).toEqual({ error: expect.stringMatching(pattern) }),
    );
  }
}

export function covering(kind: string, state: string, detail?: RegExp) {
  return expect.arrayContaining([
    expect.objectContaining({
      kind,
      state,
      ...(detail && { detail: expect.stringMatching(detail) }),
    }),
  ]);
}

/** Matches a list of incidents with exactly these checks, in any order. */
export function raisedBy(...checks: string[]) {
  const sorted = list => JSON.stringify([...list].sort());
  return {
    asymmetricMatch: incidents =>
      sorted(incidents.map(each => each.check)) === sorted(checks),
    toString: () => `raisedBy(${checks})`,
    toJSON: () => `raisedBy(${checks})`,
  };
}
