import { distinct } from '../../../core/collections';
import { Kind } from '../../../core/Kind';
import { Registry } from '../../../core/Registry';
import { fields, flag, listOf, text } from '../../../core/shape';
import { servedVersions } from '../../../model/installed';
import { APIService } from '../../../model/kinds/apiServer';
import { ApiClient } from '../connection/ApiClient';
import { asReadError } from '../connection/ReadError';
import { FeedQuery } from './FeedQuery';

const resourceList = listOf(
  fields({ name: text, kind: text, namespaced: flag }),
);
/** The answers go into paths. Subresources, which have a slash, do not fit either. */
const PATH_PART = /^[a-z0-9][a-z0-9.-]*$/;

interface Answer {
  /** Nothing, if the API server would not tell. */
  resources?: ReturnType<typeof resourceList>;
  expiresAt: number;
}

/** Why a query has no place: `unsupported` if the kind is served only in versions that its pack does not know. */
type Unplaced = 'absent' | 'pending' | 'unsupported';

/** Finds where a cluster serves add-ons' kinds. Only groups that have an APIService are asked about. */
export class Discovery {
  private versions = new Map<string, string[]>();
  private readonly answers = new Map<string, Answer>();
  private readonly requests = new Map<string, Promise<void>>();

  constructor(
    private readonly client: ApiClient,
    private readonly onAnswer: (isNews: boolean) => void = () => {},
  ) {}

  update(services: readonly APIService[]): void {
    this.versions = servedVersions(services);
    const now = Date.now();
    for (const [apiVersion, { expiresAt }] of this.answers) {
      if (now > expiresAt + this.client.timings.absent)
        this.answers.delete(apiVersion);
    }
  }

  /** The kinds to be read of the packs whose add-ons the cluster has. */
  installedKinds({ packs, kinds }: Registry): Kind[] {
    const installed = new Set(
      packs
        .filter(
          pack =>
            pack.installedIf?.some(each => this.versions.has(each)) ?? true,
        )
        .flatMap(pack => pack.kinds ?? [])
        .map(kind => kind.id),
    );
    return kinds.filter(kind => kind.read !== 'file' && installed.has(kind.id));
  }

  /** The query as this cluster takes it. While that is `pending`, a request is under way. */
  place(query: FeedQuery): FeedQuery | Unplaced {
    const { kind } = query;
    if (!kind.crd || !kind.addOn || kind.asConfigured) return query;
    const known = [kind.version, ...(kind.versions ?? [])];
    // Secrets and ConfigMaps are in the core group, which no reference may lead to.
    const served =
      (kind.group.includes('.') && this.versions.get(kind.group)) || [];
    const candidates = distinct([
      ...known.filter(each => served.includes(each)),
      ...served.toSorted(),
    ]).filter(each => PATH_PART.test(`${each}.${kind.group}`));
    const answers = candidates.map(each => this.ask(`${kind.group}/${each}`));
    for (const [index, answer] of answers.entries()) {
      if (!answer) return 'pending';
      const apiVersion = `${kind.group}/${candidates[index]}`;
      const isKnown = known.includes(candidates[index]);
      // If discovery fails, reading the kind will say why.
      const resource = answer.resources
        ? answer.resources.find(
            each => each.kind === kind.kind && PATH_PART.test(each.name ?? ''),
          )
        : isKnown && { name: kind.plural, namespaced: kind.namespaced };
      if (!resource) continue;
      if (!isKnown && !kind.optional) return 'unsupported';
      const { name: plural = kind.plural, namespaced = false } = resource;
      return { ...query, served: { apiVersion, plural, namespaced } };
    }
    return 'absent';
  }

  async settled(): Promise<void> {
    await Promise.all(this.requests.values());
  }

  /** A CRD may join a group that is there already, so answers are renewed now and then. */
  private ask(apiVersion: string): Answer | undefined {
    const answer = this.answers.get(apiVersion);
    if (
      Date.now() >= (answer?.expiresAt ?? 0) &&
      !this.requests.has(apiVersion)
    )
      this.requests.set(apiVersion, this.request(apiVersion, answer));
    return answer;
  }

  private async request(apiVersion: string, before?: Answer): Promise<void> {
    const { absent, probe } = this.client.timings;
    const resources = await this.client.json(`/apis/${apiVersion}`).then(
      list => resourceList(list.resources),
      error => (asReadError(error).details.notFound ? [] : before?.resources),
    );
    const isNews = !before || resources?.length !== before.resources?.length;
    // An add-on's CRDs arrive one by one, so an answer is trusted once it has been given twice.
    const expiresAt =
      Date.now() + (isNews || !resources?.length ? probe : absent);
    this.answers.set(apiVersion, { resources, expiresAt });
    this.requests.delete(apiVersion);
    if (!this.client.closed.aborted) this.onAnswer(isNews);
  }
}
