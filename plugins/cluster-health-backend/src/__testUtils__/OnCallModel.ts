import { AlertmanagerChannel } from '../notifications/alertmanager/AlertmanagerChannel';
import { AlertmanagerInstance } from '../notifications/alertmanager/AlertmanagerInstance';
import { AcknowledgementStore } from '../silences/AcknowledgementStore';
import { ModelAlertmanager } from './ModelAlertmanager';
import { NotifyingFleet } from './NotifyingFleet';
import { diagnosis } from './verdicts';

export const CLUSTERS = ['a', 'b'];
export const FAULTS = ['csv', 'node'];
const URL = 'https://am.test';
const RANK = { normal: 0, high: 1, warning: 1, critical: 2 };

function demand(holds, rule, ...about) {
  if (!holds) throw new Error(`${rule}: ${JSON.stringify(about)}`);
}

/**
 * What is true of a small fleet, beside what the real notifier says of it to an inbox and a pager.
 * Each step throws if a rule is broken. A fault is named like 'a csv'.
 */
export class OnCallModel {
  static async create(server, digestThreshold) {
    const model = new OnCallModel();
    jest.spyOn(Date, 'now').mockImplementation(() => model.now);
    server.resetHandlers(...model.alertmanager.handlers(URL));
    model.offers = jest.spyOn(AlertmanagerInstance.prototype, 'offer');
    model.fleet = await NotifyingFleet.create(
      Object.fromEntries(CLUSTERS.map(name => [name, 'sre'])),
      {
        digestThreshold,
        alertmanager: { urls: [URL], minSeverity: 'warning' },
      },
      undefined,
      {
        clusterHealth: {
          staleAfterSeconds: 90,
          // So that a fault has one incident throughout.
          history: { reopenWithinSeconds: 86_400 },
        },
      },
    );
    await model.failover();
    return model;
  }

  now = Date.parse('2026-03-01T12:00:00Z');
  alertmanager = new ModelAlertmanager();
  /** The severity of each fault that is there. */
  faults = new Map();
  /** The faults that were there at each tick. */
  past = new Map();
  silences = [];
  /** The last notification of each scope. */
  inbox = new Map();
  /** Scopes whose last sending failed. The sender cannot know what arrived, and may repeat itself. */
  unanswered = new Set();
  /** Set from a crash until the portal has read its clusters again. */
  blind = false;

  async fault(cluster, name, severity) {
    this.faults.set(`${cluster} ${name}`, severity);
    await this.changed(cluster);
  }

  async repair(cluster, name) {
    this.faults.delete(`${cluster} ${name}`);
    await this.changed(cluster);
  }

  async silence(cluster, seconds) {
    const end = await this.fleet.silence(cluster, seconds);
    this.silences.push({ cluster, until: this.now + seconds * 1000, end });
    await this.tick(1);
  }

  async endSilences() {
    for (const { end } of this.silences.splice(0)) await end();
    await this.tick(1);
  }

  async acknowledge() {
    const { db } = this.fleet;
    const at = new Date(this.now).toISOString();
    for (const id of await db('incidents').whereNull('resolved_at').pluck('id'))
      await new AcknowledgementStore(db).put(id, { by: 'x', comment: at, at });
    await this.tick(1);
  }

  /** Another replica takes over the channels. */
  async failover() {
    this.rounds = [
      this.fleet.replica(),
      this.fleet.replica(new AlertmanagerChannel(this.fleet)),
    ];
    await this.tick(1);
  }

  /** The portal is down while a fault comes or goes, and notifies before it reads the clusters. */
  async restart(seconds, cluster, name) {
    const fault = `${cluster} ${name}`;
    if (!this.faults.delete(fault)) this.faults.set(fault, 'critical');
    this.blind = true;
    this.now += seconds * 1000;
    await this.failover();
    await this.tick(20);
    this.blind = false;
    for (const each of CLUSTERS) await this.report(each);
    await this.tick(1);
  }

  /** From now on the receivers work, refuse everything, or take a notification and do not answer. */
  async receivers(state) {
    const fail = () => Promise.reject(new Error('Receiver'));
    const refuse = ({ scope }) => this.unanswered.add(scope) && fail();
    this.state = state;
    this.alertmanager.down = state === 'down';
    this.fleet.receiver = state === 'down' ? refuse : async () => {};
    this.fleet.answer = state === 'mute' ? fail : async () => {};
    await this.tick(5);
  }

  /** After long enough, every fault outside a silence has been told. */
  async settle() {
    await this.receivers('up');
    const due = [...this.faults].filter(([fault]) => !this.isSilenced(fault));
    for (const seconds of [301, 10, 1]) await this.tick(seconds);
    const audible = this.alertmanager.audible();
    for (const [fault, severity] of due) {
      const told = [...this.inbox.values()].filter(
        each => each.open && each.faults.includes(fault),
      );
      const paged = audible.filter(
        each => `${each.cluster} ${each.check}` === fault,
      );
      demand(told.length === 1, 'Not told once', fault, told);
      demand(told[0].rank >= RANK[severity], 'Escalation not told', fault);
      demand(
        paged.some(each => RANK[each.severity] >= RANK[severity]),
        'Not paged',
        fault,
      );
    }
    for (const { cluster, check } of audible)
      demand(!this.isSilenced(cluster), 'Repeats in a silence', cluster, check);
  }

  /** Once all is repaired, nothing is left open. */
  async finish() {
    await this.endSilences();
    await this.settle();
    this.faults.clear();
    for (const each of CLUSTERS) await this.report(each);
    await this.settle();
    const open = [...this.inbox.values()].filter(each => each.open);
    demand(!open.length, 'Never resolved in the inbox', open);
    demand(!this.alertmanager.paged.size, 'Never resolved on the pager');
  }

  async tick(seconds) {
    this.now += seconds * 1000;
    this.past.set(this.now, new Set(this.faults.keys()));
    if (!this.blind) await this.fleet.heartbeat();
    for (const round of this.rounds)
      await round().catch(error =>
        demand(error.message === 'Receiver', 'A round failed', error.stack),
      );
    await Promise.all(this.offers.mock.results.map(each => each.value));
    this.offers.mockClear();
    for (const each of this.fleet.sent.splice(0)) this.checkNotification(each);
    for (const {
      firing,
      endsAt,
      cluster,
      check,
    } of this.alertmanager.flush()) {
      const fault = `${cluster} ${check}`;
      // An Alertmanager that was down hears late of an end, which carries its own time.
      const wasRepaired =
        !firing && this.past.get(endsAt)?.has(fault) === false;
      if (!wasRepaired) this.checkTruth(firing, fault, 'pager');
    }
  }

  checkNotification({ scope, title, severity }) {
    const [, resolved, clusters, name] =
      /^(Resolved: )?(.*): Nobody leads (\w+)$/.exec(title);
    const faults = clusters.split(', ').map(each => `${each} ${name}`);
    const next = { open: !resolved, faults, rank: RANK[severity] };
    const last = this.inbox.get(scope);
    for (const fault of resolved
      ? [...faults, ...(last?.faults ?? [])]
      : faults)
      this.checkTruth(next.open, fault, 'inbox');
    if (last?.open && !next.open)
      demand(next.rank >= last.rank, 'Resolved below minSeverity', title);
    if (last?.open === next.open && !this.unanswered.has(scope)) {
      const grown = faults.some(each => !last.faults.includes(each));
      demand(
        next.open && (grown || next.rank > last.rank),
        'Told twice',
        title,
      );
    }
    if (last?.open && next.open) next.rank = Math.max(next.rank, last.rank);
    this.inbox.set(scope, next);
    if (this.state === 'mute') this.unanswered.add(scope);
    else this.unanswered.delete(scope);
  }

  checkTruth(open, fault, where) {
    if (!open) {
      demand(
        !this.faults.has(fault),
        'Open, but called resolved',
        fault,
        where,
      );
      return;
    }
    demand(this.faults.has(fault), 'Repaired, but paged', fault, where);
    demand(!this.isSilenced(fault), 'Silenced, but paged', fault, where);
  }

  isSilenced(fault) {
    return this.silences.some(
      each => fault.startsWith(each.cluster) && each.until > this.now,
    );
  }

  async changed(cluster) {
    await this.report(cluster);
    await this.tick(1);
  }

  report(cluster) {
    return this.fleet.report(
      cluster,
      FAULTS.flatMap(check => {
        const severity = this.faults.get(`${cluster} ${check}`);
        return severity ? [diagnosis(check, { check, severity })] : [];
      }),
    );
  }
}
