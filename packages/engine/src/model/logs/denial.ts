import { Facts, UNNAMED } from '../../core/LogDigest';
import { LogRecord } from '../../core/LogRecord';
import { describeRef, ObjectRef, ref } from '../../core/refs';
import { Node } from '../kinds/core';
import { Description } from './LogCheck';
import { component } from './logObjects';

const DENIAL =
  /User "([^"]{1,320})" cannot (\w{1,20}) (?:resource "([\w./-]{1,100})"(?: in API group "([\w.-]{0,253})")?|([\w./-]{1,100}))(?: in the namespace "([\w-]{1,63})")?/;

/** Who was refused what by RBAC. */
export function denialIn(
  record: LogRecord,
): { user: string; right: string; missing?: string } | undefined {
  const found = DENIAL.exec(record.text);
  if (!found) return undefined;
  const [, user, verb, resource, group, oldStyle, namespace] = found;
  const what = [resource ?? oldStyle, group].filter(Boolean).join('.');
  return {
    user,
    right: `${verb} ${what}${namespace ? ` in ${namespace}` : ''}`,
    missing: record.capture(/RBAC: \[?([\w.]{4,50} "[^"]{1,253}" not found)/),
  };
}

/** The object behind a user name. */
export function identityOf(user = UNNAMED): ObjectRef {
  const [system, type, first, second] = user.split(':');
  if (system !== 'system') return ref('User', user);
  if (type === 'serviceaccount' && second)
    return ref('ServiceAccount', second, first);
  if (type === 'node' && first) return ref(Node, first);
  return type?.startsWith('kube-') ? component(type) : ref('User', user);
}

/** What all reports of an RBAC denial share. */
export function describeDenial(
  facts: Facts,
): Pick<Description, 'object' | 'title' | 'values'> {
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
