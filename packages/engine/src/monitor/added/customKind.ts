import { CustomResource } from '../../core/ExtraCheck';
import { defineKind, groupOf, Kind, KubeObject } from '../../core/Kind';
import { conditions, metadata } from '../../core/metadata';
import { fields, message } from '../../core/shape';
import { conventionalShape } from '../../model/kinds/resource';
import { builtIn } from '../../packs';
import { declaredFields } from './declaredFields';

export const withStatus = fields({
  metadata,
  status: fields({ conditions, phase: message }),
});

/** Every CRD's group has a dot and the core group has none, so no check can read Secrets. */
export const CUSTOM_API_VERSION = /^[a-z\d-]+(\.[a-z\d-]+)+\/[a-z\d]+$/;

export function assertCustom({ apiVersion }: CustomResource): void {
  if (!CUSTOM_API_VERSION.test(apiVersion))
    throw new Error(
      `${apiVersion} is not the API version of a custom resource`,
    );
}

/**
 * The kind by which added checks read `resource`: a pack's if there is one, with its version.
 * It also keeps phase, conditions, and the fields that any of `all` declare for it.
 */
export function customKind(
  resource: CustomResource,
  all: readonly CustomResource[] = [resource],
): Kind {
  assertCustom(resource);
  const { apiVersion, kind, plural } = resource;
  const named = all
    .filter(
      each =>
        each.kind === kind && groupOf(each.apiVersion) === groupOf(apiVersion),
    )
    .flatMap(each => each.fields ?? []);
  const declared = declaredFields(named);
  const known = builtIn.find(kind, apiVersion);
  // A list across namespaces has the same path in either scope.
  const base: Kind = known
    ? { ...known, widened: true, optional: false }
    : defineKind({
        apiVersion,
        kind,
        plural,
        read: 'follow',
        crd: true,
        addOn: true,
        custom: true,
        asConfigured: true,
        quotesErrors: true,
        shape: conventionalShape,
      });
  return {
    ...base,
    ...(base.read === 'file' && { read: 'follow', addOn: true, custom: true }),
    shape(raw) {
      const object: KubeObject & { status?: object } = base.shape(raw);
      const plain = withStatus(raw).status;
      const status = { ...plain, ...object.status };
      // The conventions keep only the first, and a check may name any.
      if (!known && plain.conditions.length > status.conditions.length)
        status.conditions = plain.conditions;
      const wider = { ...object, status };
      return named.length ? { ...wider, declared: declared(raw) } : wider;
    },
  };
}
