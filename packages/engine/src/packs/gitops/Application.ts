import { Complaint } from '../../core/Complaint';
import { ObjectOf } from '../../core/Kind';
import { changedAt } from '../../core/objects';
import { fields, listOf, message, text } from '../../core/shape';
import { HOUR, timeOf } from '../../core/time';
import { complaintsOf, conventionalComplaints } from '../../model/conventions';
import { defineResource } from '../../model/defineResource';
import { Resource } from '../../model/kinds/resource';

/** An address may have a password in it. */
const source = fields({ repoURL: message });

const STATUS = {
  sync: fields({ status: text }),
  operationState: fields({ phase: text, message, finishedAt: text }),
  reconciledAt: text,
  controllerNamespace: text,
};
type Reconciled = Resource & {
  status: { [K in keyof typeof STATUS]: ReturnType<(typeof STATUS)[K]> };
};

/** A condition has no status: it is there while it holds. OutOfSync alone is how a manual sync waits. */
function complaints(app: Reconciled): Complaint[] {
  if (app.metadata.deletionTimestamp) return conventionalComplaints(app);
  const { conditions, sync, operationState: last, health } = app.status;
  const found = conditions
    .filter(({ type = '' }) => type.endsWith('Error'))
    .map((each): Complaint => ({
      stage: 'failed',
      fault: `has the error ${each.type}`,
      type: each.type,
      message: each.message,
      since: changedAt(each),
    }));
  if (/^(Failed|Error)$/.test(last.phase ?? '') && sync.status !== 'Synced')
    found.push({
      stage: 'failed',
      fault: 'failed to sync',
      message: last.message,
      since: timeOf(last.finishedAt),
    });
  if (sync.status === 'Unknown' && !found.length)
    found.push({ stage: 'unready', fault: 'has the sync status Unknown' });
  if (health === 'Degraded')
    found.push({ stage: 'failed', fault: 'is Degraded' });
  return found;
}

/** By default each is compared every 3 minutes. */
export function isStale({ metadata, status }: Reconciled, now: number) {
  return (
    (timeOf(status.reconciledAt) ?? now) < now - HOUR &&
    metadata.annotations['argocd.argoproj.io/skip-reconcile'] !== 'true'
  );
}

export const Application = defineResource(
  {
    kind: 'Application',
    apiVersion: 'argoproj.io/v1alpha1',
    read: 'poll',
    subject: 'gitops',
    pageSize: 200,
    restsPerPage: 1,
    annotations: /^argocd\.argoproj\.io\/skip-reconcile$/,
    spec: {
      project: text,
      source,
      sources: listOf(source),
      destination: fields({ server: message, name: text, namespace: text }),
    },
    status: STATUS,
  },
  {
    complaints,
    unwell: (app, now) =>
      isStale(app, now) || complaintsOf({ complaints }, app, now).length > 0,
  },
);
export type Application = ObjectOf<typeof Application>;

/** The namespace that it deploys to, if that is on this cluster. */
export function localNamespaceOf({ spec }: Application): string | undefined {
  const { server = '', name, namespace } = spec.destination;
  return name === 'in-cluster' || server.includes('//kubernetes.default.svc')
    ? namespace
    : undefined;
}
