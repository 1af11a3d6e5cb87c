import { ChangeSource, Edit, ObservedChange } from '../../../core/ChangeSource';
import { ClusterState } from '../../../core/ClusterState';
import { ClusterView } from '../../../core/ClusterView';
import { Kind, KubeObject } from '../../../core/Kind';
import { abridge, clip } from '../../../core/prose';
import { ref, refOf } from '../../../core/refs';
import { Registry } from '../../../core/Registry';
import { isWithin, MINUTE, SECOND } from '../../../core/time';
import { Feed, Replacement } from '../feeds/Feed';
import { wouldHold } from '../feeds/FeedQuery';
import { writerOf } from './writerOf';

/** Between two judgements. */
const PENDING_LIMIT = 5000;

function editsOf(source: ChangeSource, { before, after }: Replacement): Edit[] {
  if (before && after) return source.updated?.(before, after) ?? [];
  const text = after
    ? source.created?.(after)
    : before && source.deleted?.(before);
  return text ? [{ text, field: after && [] }] : [];
}

/** Turns what the feeds see into changes to the platform, and holds them until the next reading. */
export class ChangeLog {
  private pending: {
    change: ObservedChange;
    source: ChangeSource;
    object: KubeObject;
  }[] = [];
  private version?: string;

  constructor(
    private readonly registry: Registry,
    private readonly clock: { now(): number; readonly offsetMs: number },
    /** Oldest first. */
    private readonly feeds: () => readonly Feed[],
  ) {}

  note(feed: Feed, replacement: Replacement): void {
    const { before, after, event, comparedWith } = replacement;
    const source = this.registry.changeSources.get(feed.query.kind);
    const object = after ?? before;
    if (!source || !object || this.pending.length >= PENDING_LIMIT) return;
    const edits = editsOf(source, replacement);
    if (
      !edits.length ||
      feed !== this.witness(source.kind, object, !before || !after)
    )
      return;

    const now = this.clock.now();
    const parsed: unknown = event && JSON.parse(event);
    for (const { text, field } of edits) {
      const { manager, time = 0 } = field ? writerOf(parsed, field) : {};
      const change = {
        // The event may have waited. The writer's time is cut to the second, and old servers do not always move it.
        at: Math.round(
          isWithin(time, 5 * MINUTE, now)
            ? Math.min(now, time + SECOND - 1)
            : now,
        ),
        notBefore:
          comparedWith && Math.round(comparedWith + this.clock.offsetMs),
        object: refOf(object),
        text: abridge(text, 600),
        manager: manager && clip(manager, 128),
        underliesAll: source.underliesAll,
      };
      this.pending.push({ change, source, object });
    }
  }

  /** The changes since the last call. Only the cluster's state tells which objects are the platform's. */
  take(
    state: ClusterState,
    platformNamespaces?: readonly string[],
  ): ObservedChange[] {
    const changes = this.versionChange(state.probes.version);
    if (!this.pending.length) return changes;
    const view = new ClusterView(state, this.clock.now(), platformNamespaces);
    for (const { change, source, object } of this.pending.splice(0)) {
      if (source.isPlatform?.(object, view) === false) continue;
      const [operator] = this.registry.packs.flatMap(
        pack => pack.operatorOf?.(view, change.object) ?? [],
      );
      changes.push({ ...change, operator });
    }
    return changes;
  }

  private versionChange(version: string | undefined): ObservedChange[] {
    const before = this.version;
    this.version = version ?? before;
    if (!before || before === this.version) return [];
    return [
      {
        at: Math.round(this.clock.now()),
        object: ref('Component', 'kube-apiserver'),
        text: clip(`version changed from ${before} to ${version}`, 600),
        underliesAll: true,
      },
    ];
  }

  /**
   * Feeds overlap, so one speaks for each object. One that selects by label
   * cannot tell an object that came or went from one that was relabelled.
   */
  private witness(
    kind: Kind,
    object: KubeObject,
    cameOrWent: boolean,
  ): Feed | undefined {
    const held = cameOrWent
      ? { ...object, metadata: { ...object.metadata, labels: {} } }
      : object;
    const feeds = this.feeds().filter(
      feed =>
        feed.query.kind === kind && feed.loaded && wouldHold(feed.query, held),
    );
    return feeds.find(feed => feed.watching) ?? feeds[0];
  }
}
