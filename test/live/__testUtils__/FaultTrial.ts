/* eslint-disable jest/no-standalone-expect -- tests assert through these methods */
import { ClusterConnection } from '@cluster-health/engine';
import { csvObject, failCsv, Fault, Lab, waitFor } from '../../lab';
import { CSV_FAILED, HEALTHY } from './matchers';
import { Observer } from './Observer';
import { warning } from './warning';

/** Frequent retries, so that whatever each one leaves behind adds up. */
const RETRY = { minBackoff: 50, maxBackoff: 200 };
/** As many as HTTP/1.1 keeps open between requests. */
const IDLE_CONNECTIONS = 2;
/** A watch may or may not have these, as for a lease that ends within the hour. A leak leaves one for each feed or retry. */
const OCCASIONAL_TIMERS = 2;
let changes = 0;

interface Setting {
  lab: Lab;
  /** The way to `lab` that the fault is on. */
  connection: ClusterConnection;
  /** A cluster that the fault has nothing to do with. */
  otherLab: Lab;
  timings?: object;
}

/**
 * Checks what must hold under every fault. The cluster is watched twice, since
 * an open incident would hide a false "healthy": `broken` reports its failed
 * CSV, and `healthy` ignores that.
 */
export class FaultTrial {
  static async begin(setting: Setting): Promise<FaultTrial> {
    const trial = new FaultTrial(setting, await failCsv(setting.lab));
    await trial.broken.sees({ ...CSV_FAILED, partial: false });
    await trial.healthy.sees(HEALTHY);
    await trial.bystander.sees(HEALTHY);
    await trial.broken.isSettled();
    await trial.healthy.isSettled();
    trial.usual = await trial.broken.usualFootprint();
    // A count that has gone blind would pass any limit.
    expect(trial.usual.bytes).toBeGreaterThan(20_000);
    expect(trial.usual.timers).toBeGreaterThan(0);
    expect(trial.usual.connections + trial.usual.requests).toBeGreaterThan(10);
    return trial;
  }

  readonly broken: Observer;
  readonly healthy: Observer;
  readonly bystander: Observer;
  /** The footprint of `broken` before the fault. */
  usual: Observer['footprint'];

  private constructor(
    private readonly setting: Setting,
    private readonly csv: Fault,
  ) {
    const timings = { ...RETRY, ...setting.timings };
    this.broken = new Observer(setting.connection, { timings });
    this.healthy = new Observer(setting.connection, {
      timings,
      checks: { 'csv-failed': { enabled: false } },
    });
    this.bystander = new Observer(setting.otherLab.connection(), {
      timings: { behind: 60_000 },
    });
  }

  /** The whole trial of a fault that stops reading, and that `shows` waits for. */
  async survives(fault: {
    inject(): unknown;
    shows(observer: Observer): Promise<unknown>;
    /** Checks of its own, while the fault lasts. */
    meanwhile?(): Promise<unknown>;
    mend(): unknown;
  }): Promise<void> {
    const { broken, healthy } = this;
    const { total } = healthy.latest.objects.operators;
    await fault.inject();
    const missed = this.addOperator();
    await Promise.all([fault.shows(broken), fault.shows(healthy)]);
    const shownAt = healthy.readings.length - 1;
    await this.leavesOtherClusterAlone();
    await fault.meanwhile?.();
    await this.staysBounded();
    const mendedAt = Date.now();
    await fault.mend();

    const addedAt = await missed;
    for (const observer of [broken, healthy]) {
      await waitFor(() =>
        expect(observer.latest).toMatchObject({
          verdict: { partial: false },
          objects: { operators: { total: total + 1 } },
        }),
      );
    }
    const healthyOnStaleData = healthy.readings
      .slice(shownAt)
      .filter(each => each.verdict?.status === 'healthy')
      .filter(each => each.objects.operators.total === total)
      // A server that is back may be read before it has taken the operator.
      .filter(each => each.observedAt < mendedAt || each.observedAt > addedAt);
    expect(healthyOnStaleData).toEqual([]);
    await this.recovers();
  }

  /** The other cluster's changes still arrive, and it has been healthy all along. */
  async leavesOtherClusterAlone(): Promise<void> {
    const { bystander } = this;
    const reason = `Change${++changes}`;
    await this.setting.otherLab.admin.apply(
      warning('default', 'change', { reason }),
    );
    await waitFor(() =>
      expect(bystander.latest.objects.events.rows).toMatchObject([{ reason }]),
    );
    for (const reading of bystander.readings)
      expect(reading).toMatchObject({ verdict: HEALTHY });
  }

  /** Leaves room for a retry of each kind, but not for retries to pile up. */
  async staysBounded({ bytes = 2 * this.usual.bytes } = {}): Promise<void> {
    const { timers, connections, requests } = this.usual;
    await this.broken.holdsAtMost({
      bytes,
      timers: 3 * timers,
      connections: 2 * connections,
      requests: 2 * requests,
    });
  }

  /** Once the fault is over: nothing is left of it, the incident never ended, and a repair ends it. */
  async recovers(): Promise<void> {
    const { broken, healthy, usual } = this;
    await healthy.sees(HEALTHY);
    await broken.holdsAtMost({
      ...usual,
      bytes: 1.25 * usual.bytes,
      timers: usual.timers + OCCASIONAL_TIMERS,
      connections: usual.connections + IDLE_CONNECTIONS,
    });
    const [{ id }] = broken.verdicts[0].incidents;
    for (const { status, incidents } of broken.verdicts) {
      expect(status).toEqual(CSV_FAILED.status);
      expect(incidents.map(each => each.id)).toContain(id);
    }

    await this.csv.repair();
    await broken.sees(HEALTHY);
    await broken.isSettled();
    await this.leavesOtherClusterAlone();
  }

  /** As soon as the API server takes it. Resolves to when it had. */
  private async addOperator(): Promise<number> {
    const csv = csvObject({ namespace: 'operators', name: `new-${++changes}` });
    await waitFor(() => this.setting.lab.admin.apply(csv));
    return Date.now();
  }
}
