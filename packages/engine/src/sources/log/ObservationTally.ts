import { createHash } from 'node:crypto';
import { Observation, Occurrence } from '../../core/LogDigest';
import { LogRecord } from '../../core/LogRecord';
import { Meaning } from '../../core/Message';
import { ObjectRef, ref, refKey } from '../../core/refs';
import { MINUTE, SECOND } from '../../core/time';
import { LogClock } from './LogClock';
import { LogStream } from './LogStream';
import { excerpt, toLogLine } from './toLogLine';

export const OBJECTS_PER_TOPIC = 100;
const KEPT = { occurrences: 40, episodes: 8, details: 12, dependsOn: 4 };

const oldestFirst = (a: { at: number }, b: { at: number }) => a.at - b.at;

/** Keeps the latest `count` items, and at most twice as many. */
function keep<T extends { at: number }>(items: T[], item: T, count: number) {
  if (items.push(item) > 2 * count)
    items.sort(oldestFirst).splice(0, count + 1);
}

function masked({ kind, name, namespace, group }: ObjectRef): ObjectRef {
  return ref(kind, excerpt(name), namespace && excerpt(namespace), group);
}

/** What a stream has said so far on one topic about one object. */
class Tally {
  count = 0;
  last: LogRecord;
  private slowest?: { record: LogRecord; ms: number };
  private readonly occurrences: Occurrence[] = [];
  private readonly episodes: { at: number }[] = [];
  private readonly facts = new Map<string, string>();
  private readonly details = new Set<string>();
  private readonly dependsOn = new Map<string, ObjectRef>();

  constructor(
    private readonly meaning: Meaning,
    private readonly stream: LogStream,
    public first: LogRecord,
  ) {
    this.last = first;
  }

  add({ ms = 0, facts = {} }: Meaning, record: LogRecord, causes: ObjectRef[]) {
    const { at } = record;
    const previous = this.occurrences.at(-1);
    const gap = previous ? Math.abs(at - previous.at) : Infinity;
    this.count++;
    if (gap > MINUTE) keep(this.episodes, { at }, KEPT.episodes);
    if (previous && at && gap < SECOND) {
      previous.count++;
      previous.ms = Math.max(previous.ms, ms);
    } else keep(this.occurrences, { at, count: 1, ms }, KEPT.occurrences);
    if (at < this.first.at) this.first = record;
    if (at >= this.last.at) {
      this.last = record;
      for (const name of Object.keys(facts))
        if (facts[name]) this.facts.set(name, facts[name]);
    }
    if (ms > (this.slowest?.ms ?? 0)) this.slowest = { record, ms };
    if (facts.detail && this.details.size < KEPT.details)
      this.details.add(facts.detail);
    for (const cause of causes) {
      if (this.dependsOn.size < KEPT.dependsOn)
        this.dependsOn.set(refKey(cause), cause);
    }
  }

  toObservation(clock: LogClock): Observation {
    const { last, slowest } = this;
    const { shape } = this.meaning;
    const { endsAt, ...log } = this.stream.logAt(last.order);
    const latest = <T extends { at: number }>(items: T[], count: number) =>
      items
        .sort(oldestFirst)
        .slice(-count)
        .map(each => ({ ...each, at: clock.toUtc(each.at) ?? 0 }));
    return {
      log,
      topic: this.meaning.topic,
      object: masked(this.meaning.object),
      shape: shape && createHash('sha256').update(shape).digest('hex'),
      count: this.count,
      first: toLogLine(this.first, clock),
      last: toLogLine(last, clock),
      slowest: slowest && {
        ...toLogLine(slowest.record, clock),
        ms: slowest.ms,
      },
      occurrences: latest(this.occurrences, KEPT.occurrences),
      episodes: latest(this.episodes, KEPT.episodes).map(each => each.at),
      quietFor: last.at && endsAt - last.at,
      facts: Object.fromEntries(
        [...this.facts].map(([name, value]) => [name, excerpt(value, 1000)]),
      ),
      details: [...this.details].map(each => excerpt(each, 200)),
      dependsOn: [...this.dependsOn.values()].map(masked),
    };
  }
}

/** Forgets the object that was seen longest ago, sparing those seen often. */
function makeRoom(tallies: Map<string, Tally>): void {
  let weakest = { key: '', weight: Infinity };
  tallies.forEach(({ last, count }, key) => {
    const weight = last.order + 1000 * Math.min(count, 100);
    if (weight < weakest.weight) weakest = { key, weight };
  });
  tallies.delete(weakest.key);
}

/** Counts what records mean, by stream, topic and object, in bounded memory. */
export class ObservationTally {
  private readonly topics = new Map<string, Map<string, Tally>>();

  /** Each of a record's layers depends on the faults that it wraps. */
  add(layers: Meaning[][], record: LogRecord, stream: LogStream): void {
    layers.forEach((layer, depth) => {
      const causes = layers
        .slice(depth + 1)
        .flatMap(inner => inner.filter(each => !each.good))
        .map(each => each.object);
      for (const each of layer) {
        const tallies = this.topics.get(each.topic) ?? new Map<string, Tally>();
        const key = `${stream.stretch} ${each.shape ?? refKey(each.object)}`;
        if (!tallies.has(key)) {
          if (tallies.size >= OBJECTS_PER_TOPIC) makeRoom(tallies);
          tallies.set(key, new Tally(each, stream, record));
          this.topics.set(each.topic, tallies);
        }
        tallies.get(key)!.add(each, record, causes);
      }
    });
  }

  /** In the order of their first lines. */
  observations(clock: LogClock): Observation[] {
    return [...this.topics.values()]
      .flatMap(tallies => [...tallies.values()])
      .sort((a, b) => a.first.order - b.first.order)
      .map(tally => tally.toObservation(clock));
  }
}
