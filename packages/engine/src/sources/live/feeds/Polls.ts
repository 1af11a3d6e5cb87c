import { Kind } from '../../../core/Kind';
import { ApiClient } from '../connection/ApiClient';
import { FeedHooks } from './Feed';
import { feedKey, FeedQuery } from './FeedQuery';
import { Poll } from './Poll';

/** A followed kind shows no gap until it is needed, so the right to an add-on's is probed. */
export function isPolled({ read, sampleWhere, addOn, subject }: Kind): boolean {
  return (
    read === 'poll' ||
    Boolean(read === 'follow' && (sampleWhere || (addOn && subject)))
  );
}

/** The polls of one cluster, which come and go with its add-ons. */
export class Polls {
  private readonly byKey = new Map<string, Poll>();

  constructor(
    private readonly client: ApiClient,
    private readonly hooks: FeedHooks,
  ) {}

  get all(): Poll[] {
    return [...this.byKey.values()];
  }

  /** Runs just these, and tells whether any is new. */
  want(queries: readonly FeedQuery[]): boolean {
    const wanted = new Map(queries.map(each => [feedKey(each), each]));
    for (const [key, poll] of this.byKey) {
      if (wanted.delete(key)) continue;
      poll.stop();
      this.byKey.delete(key);
    }
    for (const [key, query] of wanted)
      this.byKey.set(key, new Poll(this.client, query, this.hooks));
    return wanted.size > 0;
  }
}
