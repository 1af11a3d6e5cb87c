/* eslint-disable jest/no-standalone-expect -- tests assert through these methods */
import {
  ClusterConnection,
  Reading,
  watchCluster,
  WatchOptions,
} from '@cluster-health/engine';
import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from '../../lab';
import { OpenResources } from './OpenResources';
import { reachableBytes } from './reachableBytes';

/** Short enough for quick tests, and long enough that a busy machine is not taken for a fault. */
const QUICK = {
  credentialRetry: 200,
  minBackoff: 100,
  maxBackoff: 1000,
  settle: 200,
  failing: 500,
  behind: 5000,
  probe: 1000,
  metrics: 1000,
  debounce: 20,
};

/** Watches a cluster and records every reading. */
export class Observer {
  private static readonly running: Observer[] = [];

  static stopAll() {
    for (const observer of Observer.running.splice(0)) {
      observer.watch.stop();
      observer.resources.stop();
    }
  }

  readonly readings: Reading[] = [];
  readonly watch;
  private readonly resources = new OpenResources();

  constructor(connection: ClusterConnection, options: WatchOptions = {}) {
    const timings = { ...QUICK, ...options.timings };
    // On a busy machine, etcd really is slow.
    const checks = { 'etcd-slow': { enabled: false }, ...options.checks };
    this.watch = this.resources.track(() =>
      watchCluster(connection, { ...options, timings, checks }, reading =>
        this.readings.push(reading),
      ),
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

  /** A timer is gone for a moment while its work runs, so one look may count too few. */
  async usualFootprint() {
    let timers = 0;
    for (let look = 0; look < 10; look++) {
      timers = Math.max(timers, this.resources.counts.timers);
      await sleep(30);
    }
    return { ...this.footprint, timers };
  }

  /** What the watch holds now. */
  get footprint() {
    return { ...this.resources.counts, bytes: reachableBytes(this.watch) };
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

  /** Waits until every feed has a watch that has caught up. */
  isSettled() {
    return waitFor(() =>
      expect(
        this.watch.cluster.feeds
          .filter(feed => feed.busy || feed.status.behindSince)
          .map(feed => feed.query),
      ).toEqual([]),
    );
  }

  isCurrentAfter(time: number) {
    return waitFor(() => expect(this.watch.currentAt()).toBeGreaterThan(time));
  }

  /** Waits for a moment at which it does: work under way passes, and a leak does not. */
  holdsAtMost(limits: Observer['footprint']) {
    return waitFor(() => {
      const excess = Object.entries(this.footprint)
        .filter(([name, held]) => held > limits[name])
        .map(([name, held]) => `${held} ${name}, over ${limits[name]}`);
      expect(excess).toEqual([]);
    });
  }
}
