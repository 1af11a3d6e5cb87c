import { digest } from '../util/digest';
import { MINUTE } from '../util/time';
import { activeNotices, BROADCAST, Notice, Thread } from './Notice';

/** Notices of one check that come this close together belong to one outage. */
const WAVE_MS = 10 * MINUTE;

export interface Addressed {
  notice: Notice;
  recipient: string;
}

interface Options {
  /** How many clusters make a digest of a check's notices. */
  thresholdOf(check: string): number;
  now: number;
}

/** Of what nobody has heard yet, these are no news. */
function isMoot({ ended, silenced }: Notice): boolean {
  return ended !== undefined && (silenced || ended.how !== 'resolved');
}

/** Everyone is told of one outage once, whatever checks find it. */
function checkOf({ notice, recipient }: Addressed): string {
  return recipient === BROADCAST ? '' : notice.check;
}

/** Puts each notice's present state into its threads. An empty thread is to be deleted. */
export function refreshThreads<State>(
  threads: readonly Thread<State>[],
  notices: readonly Notice[],
): Thread<State>[] {
  const byId = new Map(notices.map(each => [each.id, each]));
  return threads.map(thread => ({
    ...thread,
    notices: thread.notices
      .map(each => byId.get(each.id) ?? each)
      .filter(each => thread.state !== undefined || !isMoot(each)),
  }));
}

/** The threads that one recipient's new notices of one check start or join. */
function placeWave<State>(
  wave: readonly Addressed[],
  recent: readonly Thread<State>[],
  { thresholdOf, now }: Options,
): Thread<State>[] {
  const notices = wave.map(each => each.notice);
  const due = notices.filter(each => each.dueAt <= now);
  if (!due.length) return [];
  const { recipient } = wave[0];
  const check = checkOf(wave[0]);
  const start = { recipient, check, grewAt: now };

  const running = recent.find(
    each => each.isDigest && activeNotices(each).length > 0,
  );
  if (running)
    return [{ ...running, notices: [...running.notices, ...due], grewAt: now }];

  // Those that are still waiting count too: an outage does not reach all clusters in the same second.
  const clusters = new Set(
    [...notices, ...recent.flatMap(activeNotices)].map(each => each.cluster),
  );
  if (recipient === BROADCAST || clusters.size >= thresholdOf(check)) {
    const subject = `digest-${digest([recipient, notices[0].id, now])}`;
    return [{ ...start, subject, isDigest: true, notices }];
  }
  return due.map(notice => ({
    ...start,
    subject: notice.id,
    isDigest: false,
    notices: [notice],
  }));
}

/** Gives each notice one thread for each of its recipients: its own, or a digest. */
export function planThreads<State>(
  threads: readonly Thread<State>[],
  addressed: readonly Addressed[],
  options: Options,
): Thread<State>[] {
  const pair = (a: string, recipient: string) => `${a} ${recipient}`;
  const placed = new Set(
    threads.flatMap(({ notices, recipient }) =>
      notices.map(({ id }) => pair(id, recipient)),
    ),
  );
  const waves = Map.groupBy(
    addressed.filter(
      ({ notice, recipient }) =>
        !notice.silenced &&
        !(notice.held && !notice.ended) &&
        !isMoot(notice) &&
        !placed.has(pair(notice.id, recipient)),
    ),
    each => pair(checkOf(each), each.recipient),
  );
  const recent = Map.groupBy(
    threads.filter(each => options.now - each.grewAt < WAVE_MS),
    each => pair(each.check, each.recipient),
  );
  const changed = [...waves].flatMap(([key, wave]) =>
    placeWave(wave, recent.get(key) ?? [], options),
  );
  return [
    ...new Map(
      [...threads, ...changed].map(each => [
        pair(each.subject, each.recipient),
        each,
      ]),
    ).values(),
  ];
}
