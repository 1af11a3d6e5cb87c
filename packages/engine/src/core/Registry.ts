import { BlockerCheck } from './BlockerCheck';
import { ChangeSource } from './ChangeSource';
import { Check } from './Check';
import { uniqueBy } from './collections';
import { groupOf, Kind } from './Kind';
import { Message } from './Message';
import { Pack } from './Pack';
import { ObjectRef, ref } from './refs';

/** What a list of packs knows together. */
export class Registry {
  readonly kinds: readonly Kind[];
  readonly checks: readonly Check[];
  readonly blockerChecks: readonly BlockerCheck[];
  readonly changeSources: ReadonlyMap<Kind, ChangeSource>;
  /** By rank, the lowest first. */
  readonly messages: readonly Message[];
  private readonly byName: Map<string, Kind[]>;

  constructor(readonly packs: readonly Pack[]) {
    this.kinds = uniqueBy(
      packs.flatMap(pack => pack.kinds ?? []),
      kind => kind.id,
    );
    this.checks = packs.flatMap(pack => pack.checks);
    this.blockerChecks = packs.flatMap(pack => [
      ...(pack.upgradeChecks ?? []),
      ...(pack.readinessChecks ?? []),
    ]);
    this.changeSources = new Map(
      packs.flatMap(pack => pack.changes ?? []).map(each => [each.kind, each]),
    );
    this.messages = packs
      .flatMap(pack => pack.messages ?? [])
      .sort((a, b) => a.rank - b.rank);
    this.byName = Map.groupBy(this.kinds, each => each.kind);
  }

  /** The kind of an object, if a pack reads it. Without `apiVersion`, the first of that name. */
  find(name: string, apiVersion?: string): Kind | undefined {
    return this.inGroup(
      name,
      apiVersion === undefined ? undefined : groupOf(apiVersion),
    );
  }

  /** The bare name, unless that is another group's kind: Longhorn's Node is not "Node". */
  nameOf({ kind, id }: Kind): string {
    return this.find(kind)?.id === id ? kind : id;
  }

  /** The kind for a resource's plural name, in `group` if that is given. */
  ofPlural(plural: string, group?: string): Kind | undefined {
    return this.kinds.find(
      each => each.plural === plural && (group ?? each.group) === each.group,
    );
  }

  /** Completes a reference that a cluster wrote, which may lack its group or have a needless namespace. */
  resolve({ group, kind, namespace, name }: ObjectRef): ObjectRef {
    return ref(this.inGroup(kind, group) ?? kind, name, namespace, group);
  }

  /** Without `group`, the first kind of that name. */
  inGroup(name: string, group?: string): Kind | undefined {
    return this.byName
      .get(name)
      ?.find(
        each =>
          group === undefined ||
          each.group === group ||
          each.otherGroups?.includes(group),
      );
  }
}
