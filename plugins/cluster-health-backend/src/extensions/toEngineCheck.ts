import {
  ClusterObject,
  ClusterReader,
  CustomCheck,
  CustomFinding,
  ReadableKind,
} from '@cluster-health/backstage-plugin-cluster-health-node';
import { ExtraCheck, ExtraFinding, ObjectLister } from '@cluster-health/engine';

type TrimmedObject = ReturnType<ObjectLister['list']>['items'][number];

interface TrimmedStatus {
  phase?: string;
  conditions?: Partial<
    Record<
      'type' | 'status' | 'reason' | 'message' | 'lastTransitionTime',
      string
    >
  >[];
}

function dateOf(timestamp: string | undefined): Date | undefined {
  const time = Date.parse(timestamp ?? '');
  return time > 0 ? new Date(time) : undefined;
}

/** A copy, so that a check can neither change the engine's state nor come to rely on its shape. */
function toClusterObject(
  kind: ReadableKind,
  { apiVersion = '', metadata, status = {} }: TrimmedObject,
): ClusterObject {
  const { name, namespace } = metadata;
  const { phase, conditions = [] }: TrimmedStatus = status;
  const [, group] = apiVersion.split('/').reverse();
  return {
    ref: {
      ...(group && { group }),
      kind,
      ...(namespace && { namespace }),
      name,
    },
    labels: { ...metadata.labels },
    createdAt: dateOf(metadata.creationTimestamp),
    phase,
    conditions: conditions
      .filter(each => each.type)
      .map(each => ({
        type: each.type ?? '',
        status: each.status ?? 'Unknown',
        reason: each.reason,
        message: each.message,
        since: dateOf(each.lastTransitionTime),
      })),
  };
}

function toFinding(finding: CustomFinding): ExtraFinding {
  const { object, severity, title, explanation, dependsOn } = finding;
  const evidence = (finding.evidence ?? [explanation]).map(text => ({
    text,
    object,
  }));
  const since = finding.since?.getTime() || undefined;
  return { object, severity, title, explanation, dependsOn, evidence, since };
}

export function toEngineCheck(check: CustomCheck): ExtraCheck {
  return {
    id: check.id,
    subject: check.subject ?? 'workloads',
    graceSeconds: check.graceSeconds ?? 0,
    run(state, now) {
      const reader: ClusterReader = {
        list(kind, { namespace, labels } = {}) {
          const { items, complete } = state.list(kind, { namespace, labels });
          return {
            items: items.map(each => toClusterObject(kind, each)),
            complete,
          };
        },
      };
      return check.run(reader, new Date(now)).map(toFinding);
    },
  };
}
