import { Kind } from '../../../core/Kind';
import { clip } from '../../../core/prose';
import { Query, queryKey } from '../../../core/Query';
import { isRecord, text } from '../../../core/shape';
import { canBeJudged } from '../../../model/conventions';
import { Resource } from '../../../model/kinds/resource';
import { Namespace } from '../../../model/kinds/core';
import { InputError, TruncatedError } from '../input/InputError';
import { formatBytes, LIMITS } from '../input/limits';
import { kindInFileName, ObjectsRole } from '../layouts/FileRole';
import { LOG_RECORD } from '../text/sniff';
import { DocumentSink, Piece } from '../text/Splitter';
import { noteApiError } from './apiErrors';
import { asObject, itemsOf, RawObject } from './asObject';
import { Capture } from './Capture';
import { isStored, isSubject, lacksItsEnd } from './completeness';
import { mayBeCustom } from './CustomKinds';
import { Folder, stemOf } from './Folder';
import { Listing } from './Listing';
import { parseSnapshot } from './snapshot';

const MOST_REFUSALS = 1000;
const MOST_REMARKS = 5000;

function itemKindOf(listKind: unknown): string | undefined {
  return /^(\w+)List$/.exec(text(listKind) ?? '')?.[1];
}

/** Only added checks know its kind, and neither they nor the general check can judge it. */
function isBeyondChecks(kind: Kind, raw: RawObject): boolean {
  const [left] = kind.passedOver?.([kind.shape(raw)], Date.now()) ?? [];
  return left !== undefined && !canBeJudged(left as Resource);
}

/** Takes in the objects of one file, and works out which lists it holds whole. */
export class ObjectFile implements DocumentSink {
  /** Those seen so far, for saying what a broken file costs. */
  readonly kinds = new Set<Kind>();
  /** Whether it has a Kubernetes object or list, of any kind. */
  hasObjects = false;
  /** The lines around its objects, which may be a table. */
  readonly remarks: string[] = [];
  private list = new Listing();
  /** The objects that are documents of their own. */
  private readonly bare = new Listing();
  /** What its lists hold whole, provided that the file is whole. */
  private readonly read = new Map<string, Query>();
  private untyped: Piece[] = [];
  private untypedLength = 0;
  /** The kind of the last document, if that is an object without its end. */
  private unfinished?: Kind;

  constructor(
    private readonly path: string,
    private readonly folder: Folder,
    private readonly role: ObjectsRole,
    private readonly capture: Capture,
  ) {}

  item(piece: Piece, listKind?: string): void {
    const implied = itemKindOf(listKind) ?? this.role.kind?.kind;
    if (!piece.mustParse && !this.mayMatter(piece.kind ?? implied)) {
      this.hasObjects = true;
      return;
    }
    if (piece.kind || implied || listKind) {
      this.take(piece.parse(), this.list, implied);
      return;
    }
    this.untypedLength += piece.length;
    if (this.untypedLength > LIMITS.untypedBytes) {
      throw new InputError(
        `has more than ${formatBytes(LIMITS.untypedBytes)} of items before it says their kind, which is the limit`,
      );
    }
    this.untyped.push(piece);
  }

  document(piece: Piece): void {
    const { list, untyped } = this;
    this.list = new Listing();
    this.untyped = [];
    this.untypedLength = 0;
    this.unfinished = undefined;
    if (piece.kind === 'Config' && !this.path) {
      this.folder.refusal ??= new InputError(
        'looks like a kubeconfig',
        'To read its cluster, pass it with `--kubeconfig FILE`.',
      );
    }
    if (piece.kind !== 'Status' && !this.mayMatter(piece.kind)) {
      this.hasObjects ||= !this.role.kind;
      return;
    }
    const document = piece.parse();
    const items = itemsOf(document);
    const envelope = isRecord(document) ? document : {};
    if (envelope.kind === 'Status') {
      this.remark(`Error from server: ${text(envelope.message)}`);
    } else if (!items) {
      this.take(document, this.bare, this.role.kind?.kind);
      const kind = this.find(piece.kind, envelope.apiVersion);
      if (kind && lacksItsEnd(kind, asObject(document))) this.unfinished = kind;
    } else {
      const implied =
        itemKindOf(envelope.kind) ??
        this.role.kind?.kind ??
        this.kindInSelfLink(envelope);
      if (this.mayMatter(implied)) {
        const version = implied && text(envelope.apiVersion);
        for (const item of untyped)
          this.take(item.parse(), list, implied, version);
        for (const item of items) this.take(item, list, implied);
      }
      this.endList(list, envelope);
    }
  }

  /** For a file that breaks off: takes in the items that waited for their list to name their kind. */
  breakOff(): void {
    for (const item of this.untyped.splice(0))
      this.take(item.parse(), this.list);
  }

  remark(line: string): void {
    if (this.remarks.length < MOST_REMARKS)
      this.remarks.push(structuredClone(line.slice(0, 2000)));
    if (this.folder.gaps.length > MOST_REFUSALS) return;
    if (line.trimStart().search(LOG_RECORD) === 0) {
      this.folder.gaps.push({
        state: 'failed',
        detail: `${clip(this.path, 500) || 'The input'} holds a log among its objects, which was not judged`,
        advice: 'Save the log as a file of its own.',
      });
    }
    noteApiError(this.folder, line, this.capture.registry);
  }

  /** For a file that was read to its end. YAML can be cut and still be valid. */
  end(isYaml: boolean): void {
    const { kind, whole } = this.role;
    if (isYaml && this.unfinished) {
      throw new TruncatedError(
        `is truncated: its last ${this.unfinished.kind} breaks off before its end`,
      );
    }
    if (kind && !this.hasObjects && !this.role.convert)
      throw new InputError(`holds no ${kind.kind}`);
    // `jq '.items[]'` gives a list without its brackets; one object says nothing of others.
    if (whole === undefined && this.bare.count > 1)
      this.noteRead(this.bare.queries());
    this.read.forEach((query, key) => this.folder.read.set(key, query));
    if (whole) this.folder.wholeFiles.add(stemOf(this.path));
  }

  /** A list from an old kubectl may say what it holds only by its address. */
  private kindInSelfLink(list: Record<string, unknown>): string | undefined {
    const link = text(Object(list.metadata ?? list).selfLink) ?? '';
    return this.capture.registry.ofPlural(link.replace(/^.*\//, ''))?.kind;
  }

  /** Go's typed clients drop the kind from a list and from its items. */
  private guessKind(raw: unknown): Kind | undefined {
    const { registry } = this.capture;
    const has = (path: string) =>
      path.split('.').reduce((at, key) => Object(at)[key], raw) !== undefined;
    return (
      registry.kinds.findLast(kind => kind.knownBy?.some(has)) ??
      kindInFileName(this.path, registry)
    );
  }

  private mayMatter(kind: string | undefined): boolean {
    return !kind || mayBeCustom(kind) || Boolean(this.find(kind));
  }

  private find(kind = '', apiVersion?: unknown): Kind | undefined {
    return this.capture.registry.find(kind, text(apiVersion));
  }

  private endList(list: Listing, envelope: Record<string, unknown>): void {
    const typed =
      this.find(itemKindOf(envelope.kind), envelope.apiVersion) ??
      this.role.kind;
    this.hasObjects ||= typed !== undefined || envelope.kind !== undefined;
    if (typed && !this.role.convert) {
      this.folder.collected.add(typed);
      list.kinds.add(typed);
    }
    if (envelope.clusterHealth !== undefined) {
      this.folder.snapshot = parseSnapshot(
        envelope.clusterHealth,
        this.capture.registry,
      );
      return;
    }
    const isOnePage =
      isRecord(envelope.metadata) && Boolean(envelope.metadata.continue);
    // A bundle that is limited to some namespaces lists just those, in a bare array.
    const isSelection =
      this.role.kind === Namespace && envelope.kind === undefined;
    if (isOnePage || isSelection) return;
    const { kind, namespace, whole } = this.role;
    if (whole === undefined) {
      this.noteSecondCapture(list);
      this.noteRead(list.queries());
    } else if (whole && kind && (namespace || !kind.namespaced))
      this.noteRead([{ kind, namespace }]);
  }

  /** Two lists of one kind may be two selections. Two of the same several kinds are two captures. */
  private noteSecondCapture(list: Listing): void {
    const keys = list.queries().map(queryKey);
    if (keys.length < 2) return;
    const shared = keys.filter(key => this.folder.mixedLists.has(key));
    if (shared.length > 1 && !list.hasRepeats)
      this.folder.conflict ??=
        'two lists of the same kinds have nothing in common';
    for (const key of keys) this.folder.mixedLists.add(key);
  }

  private noteRead(queries: Query[]): void {
    for (const query of queries) this.read.set(queryKey(query), query);
  }

  /** No check looks for a missing object of such a kind, so it counts towards no list. */
  private takeCustom(raw: RawObject, name?: string, apiVersion?: string): void {
    const { capture, folder } = this;
    const kind = capture.customKinds.of(
      apiVersion,
      name,
      Boolean(raw.metadata.namespace),
    );
    if (!kind || !text(raw.metadata.name) || !(raw.status || isStored(raw)))
      return;
    folder.collected.add(kind);
    folder.hasSubjects ||= canBeJudged(kind.shape(raw));
    folder.hasUnjudged ||= !folder.hasSubjects;
    capture.store.add(kind, raw, folder);
  }

  private take(
    value: unknown,
    listing: Listing,
    impliedKind?: string,
    impliedVersion?: string,
  ): void {
    if (!isRecord(value)) return;
    const inner = text(value.kind)?.endsWith('List') && itemsOf(value);
    if (inner) {
      for (const item of inner)
        this.take(item, listing, itemKindOf(value.kind));
      return;
    }
    const raw = asObject(this.role.convert ? this.role.convert(value) : value);
    if (!raw) return;
    const name = text(value.kind) || impliedKind || this.guessKind(raw)?.kind;
    this.hasObjects ||= Boolean(name);
    const apiVersion = text(value.apiVersion) || impliedVersion;
    const kind = this.find(name, apiVersion);
    if (!kind) {
      this.takeCustom(raw, name, apiVersion);
      return;
    }

    listing.add(kind, text(raw.metadata.namespace));
    this.kinds.add(kind);
    this.folder.collected.add(kind);
    if (!this.folder.hasSubjects && isSubject(kind, raw)) {
      if (isBeyondChecks(kind, raw)) this.folder.hasUnjudged = true;
      else this.folder.hasSubjects = true;
    }
    if (this.capture.store.add(kind, raw, this.folder))
      listing.hasRepeats = true;
  }
}
