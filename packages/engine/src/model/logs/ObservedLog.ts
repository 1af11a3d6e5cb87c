import { distinct, groupsOf } from '../../core/collections';
import { LogDigest, LogLine, Observation } from '../../core/LogDigest';
import { ObjectRef, refKey } from '../../core/refs';
import { Registry } from '../../core/Registry';
import { REASONS } from './wording';

/** Earliest first. */
export function byTime(a: LogLine, b: LogLine): number {
  return (a.at ?? 0) - (b.at ?? 0) || a.order - b.order;
}

export function byLastLine(a: Observation, b: Observation): number {
  return byTime(a.last, b.last);
}

/** Several observations as one, about the object that was seen last. */
export function merged(observations: readonly Observation[]): Observation[] {
  const sorted = observations.toSorted(byLastLine);
  const latest = sorted.at(-1);
  if (!latest) return [];
  return [
    {
      ...latest,
      count: sorted.reduce((sum, each) => sum + each.count, 0),
      first: sorted.map(each => each.first).sort(byTime)[0],
      occurrences: sorted
        .flatMap(each => each.occurrences)
        .sort((a, b) => a.at - b.at),
      episodes: sorted.flatMap(each => each.episodes).sort((a, b) => a - b),
      slowest: distinct(sorted.map(each => each.slowest)).sort(
        (a, b) => b.ms - a.ms,
      )[0],
      facts: Object.assign({}, ...sorted.map(each => each.facts)),
      details: distinct(sorted.flatMap(each => each.details)),
    },
  ];
}

/** A fault that has raised an alarm, and the object that it blames. */
export interface Alarm extends Observation {
  blamed: ObjectRef;
  check: string;
}

/** What a log check may ask of one log. */
export class ObservedLog {
  private readonly topics: Map<string, Observation[]>;

  /** One for each of the logs that a text holds. They share the `alarms` that earlier checks raised. */
  static allIn(
    { observations }: LogDigest,
    registry: Registry,
    alarms: readonly Alarm[] = [],
  ): ObservedLog[] {
    return groupsOf(observations, each => each.log.id).map(
      each => new ObservedLog(each, registry, alarms),
    );
  }

  private constructor(
    private readonly observations: readonly Observation[],
    private readonly registry: Registry,
    private readonly alarms: readonly Alarm[],
  ) {
    // The reader counts apart wherever another log may have begun.
    const alike = groupsOf(
      observations,
      each => `${each.topic} ${refKey(each.object)}`,
    );
    this.topics = Map.groupBy(alike.flatMap(merged), each => each.topic);
  }

  all(...topics: string[]): Observation[] {
    return topics.flatMap(topic => this.topics.get(topic) ?? []);
  }

  /** The errors that no message knows, one for each wording. */
  shapes(...topics: string[]): Observation[] {
    return groupsOf(
      this.observations.filter(each => topics.includes(each.topic)),
      each => `${each.topic} ${each.shape}`,
    ).flatMap(merged);
  }

  /** The first value that any line gives for a name. */
  fact(name: string): string | undefined {
    return this.observations.find(each => each.facts[name])?.facts[name];
  }

  about(object: ObjectRef, ...topics: string[]): Observation[] {
    return topics.flatMap(topic => this.find(topic, object) ?? []);
  }

  find(topic: string, object: ObjectRef): Observation | undefined {
    const key = refKey(object);
    return this.topics.get(topic)?.find(each => refKey(each.object) === key);
  }

  /** The objects that earlier alarms blame. */
  blamedBy(test: (alarm: Alarm) => unknown): ObjectRef[] {
    return this.alarms.filter(test).map(each => each.blamed);
  }

  blamedFor(...topics: string[]): ObjectRef[] {
    return this.blamedBy(each => topics.includes(each.topic));
  }

  /** A few words on why a call failed, if its error is of a known kind. */
  reasonFor(error = ''): string | undefined {
    return (
      this.registry.messages.map(each => each.reason?.(error)).find(Boolean) ||
      REASONS.find(([pattern]) => pattern.test(error))?.[1]
    );
  }
}
