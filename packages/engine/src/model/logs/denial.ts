import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Observation, UNNAMED } from '../../core/LogDigest';
import { describeRef, ref } from '../../core/refs';
import { Node } from '../kinds/core';
import { component } from './logObjects';
import { Description } from './LogRule';

/** The object behind a user name. */
export function identityOf(user = UNNAMED): ObjectRef {
  const [system, type, first, second] = user.split(':');
  if (system !== 'system') return { kind: 'User', name: user };
  if (type === 'serviceaccount' && second)
    return ref('ServiceAccount', second, first);
  if (type === 'node' && first) return ref(Node, first);
  return type?.startsWith('kube-')
    ? component(type)
    : { kind: 'User', name: user };
}

/** What all reports of an RBAC denial share. */
export function describeDenial(
  facts: Observation['facts'],
): Pick<Description, 'object' | 'title' | 'values' | 'dependsOn'> {
  const object = identityOf(facts.user);
  const [verb, what = '', , namespace] = (facts.right ?? '').split(' ');
  // kubectl takes `widgets/status` for the widget that is named status.
  const subresource = /\/([^.]+)/.exec(what)?.[1];
  return {
    object,
    title: `${describeRef(object)} may not ${facts.right}`,
    values: {
      user: facts.user,
      verb,
      resource: what.replace(/\/[^.]+/, ''),
      subresource,
      namespace,
      case: namespace ? 'namespace' : 'cluster',
    },
  };
}
