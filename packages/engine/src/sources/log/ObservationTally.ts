import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Observation, Occurrence } from '../../core/LogDigest';
import { LogRecord } from '../../core/LogRecord';
import { Meaning } from '../../core/Message';
import { refKey } from '../../core/refs';
import { MINUTE, SECOND } from '../../core/time';
import { LogClock } from './LogClock';
import { LogStream } from './LogStream';
import { excerpt, toLogLine } from './toLogLine';

export const OBJECTS_PER_TOPIC = 100;
const KEPT = { occurrences: 40, episodes: 8, details: 12, dependsOn: 4 };

interface Tally {
  stream: LogStream;
  topic: string;
  object: ObjectRef;
  count: number;
  first: LogRecord;
  last: LogRecord;
  slowest?: { record: LogRecord; ms: number };
  occurrences: Occurrence[];
  episodes: { at: number }[];
  facts: Record<string, string>;
  details: Set<string>;
  dependsOn: Map<string, ObjectRef>;
}

function latestOf<T extends { at: number }>(items: T[], count: number): T[] {
  return items.sort((a, b) => a.at - b.at).slice(-count);
}

function pushBounded<T extends { at: number }>(
  items: T[],
  item: T,
  count: number,
): T[] {
  return items.push(item) > 2 * count ? latestOf(items, count) : items;
}

function countTimes(tally: Tally, at: number, ms: number): void {
  const occurrence = tally.occurrences.at(-1);
  const gap = occurrence ? Math.abs(at - occurrence.at) : Infinity;
  if (gap > MINUTE)
    tally.episodes = pushBounded(tally.episodes, { at }, KEPT.episodes);
  if (occurrence && at && gap < SECOND) {
    occurrence.count++;
    occurrence.ms = Math.max(occurrence.ms, ms);
  } else {
    const next = { at, count: 1, ms };
    tally.occurrences = pushBounded(tally.occurrences, next, KEPT.occurrences);
  }
}

/** Forgets the object that was seen longest ago, sparing those seen often. */
function makeRoom(tallies: Map<string, Tally>): void {
  let weakest = { key: '', weight: Infinity };
  for (const [key, { last, count }] of tallies) {
    const weight = last.order + 1000 * Math.min(count, 100);
    if (weight < weakest.weight) weakest = { key, weight };
  }
  tallies.delete(weakest.key);
}

function masked({ name, namespace, ...rest }: ObjectRef): ObjectRef {
  return {
    ...rest,
    ...(namespace && { namespace: excerpt(namespace) }),
    name: excerpt(name),
  };
}

/** Counts what records mean, by stream, topic and object, in bounded memory. */
export class ObservationTally {
  private readonly topics = new Map<string, Map<string, Tally>>();

  add(
    meaning: Meaning,
    record: LogRecord,
    stream: LogStream,
    causes: readonly ObjectRef[],
  ): void {
    const { ms = 0, facts = {} } = meaning;
    const { detail } = facts;
    const tally = this.tallyOf(meaning, record, stream);
    tally.count++;
    countTimes(tally, record.at, ms);
    if (record.at < tally.first.at) tally.first = record;
    if (record.at >= tally.last.at) {
      tally.last = record;
      for (const name of Object.keys(facts)) {
        const value = facts[name];
        if (value) tally.facts[name] = value;
      }
    }
    if (ms > (tally.slowest?.ms ?? 0)) tally.slowest = { record, ms };
    if (detail && tally.details.size < KEPT.details) tally.details.add(detail);
    for (const cause of causes) {
      if (tally.dependsOn.size < KEPT.dependsOn)
        tally.dependsOn.set(refKey(cause), cause);
    }
  }

  /** In the order of their first lines. */
  observations(clock: LogClock): Observation[] {
    const utc = (at: number) => clock.toUtc(at) ?? 0;
    return [...this.topics.values()]
      .flatMap(tallies => [...tallies.values()])
      .sort((a, b) => a.first.order - b.first.order)
      .map(tally => ({ ...tally, log: tally.stream.logAt(tally.last.order) }))
      .map(({ topic, count, first, last, slowest, log, ...tally }) => ({
        log: { id: log.id, records: log.records },
        topic,
        object: masked(tally.object),
        count,
        first: toLogLine(first, clock),
        last: toLogLine(last, clock),
        slowest: slowest && {
          ...toLogLine(slowest.record, clock),
          ms: slowest.ms,
        },
        occurrences: latestOf(tally.occurrences, KEPT.occurrences).map(
          each => ({
            ...each,
            at: utc(each.at),
          }),
        ),
        episodes: latestOf(tally.episodes, KEPT.episodes).map(each =>
          utc(each.at),
        ),
        quietFor: last.at && log.endsAt - last.at,
        facts: Object.fromEntries(
          Object.entries(tally.facts).map(([name, value]) => [
            name,
            excerpt(value, 1000),
          ]),
        ),
        details: [...tally.details].map(each => excerpt(each, 200)),
        dependsOn: [...tally.dependsOn.values()].map(masked),
      }));
  }

  private tallyOf(
    { topic, object }: Meaning,
    record: LogRecord,
    stream: LogStream,
  ): Tally {
    const tallies = this.topics.get(topic) ?? new Map<string, Tally>();
    const key = `${stream.stretch} ${refKey(object)}`;
    const known = tallies.get(key);
    if (known) return known;
    if (tallies.size >= OBJECTS_PER_TOPIC) makeRoom(tallies);
    const tally: Tally = {
      stream,
      topic,
      object,
      count: 0,
      first: record,
      last: record,
      occurrences: [],
      episodes: [],
      facts: {},
      details: new Set(),
      dependsOn: new Map(),
    };
    this.topics.set(topic, tallies.set(key, tally));
    return tally;
  }
}
