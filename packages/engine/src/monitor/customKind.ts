import { defineKind, groupOf, Kind, KubeObject } from '../core/Kind';
import { conditions, metadata } from '../core/metadata';
import { fields } from '../core/shape';

/** @public */
export interface CustomResource {
  apiVersion: string;
  kind: string;
  /** By default, the regular plural of `kind`. */
  plural?: string;
}

export const withConditions = fields({
  metadata,
  status: fields({ conditions }),
});

/** A custom resource that no pack knows. Only metadata and conditions are kept. */
export function customKind({
  apiVersion,
  kind,
  plural,
}: CustomResource): Kind<KubeObject> {
  // Every CRD's group has a dot and the core group has none, so this can never read Secrets.
  if (!groupOf(apiVersion).includes('.'))
    throw new Error(
      `${apiVersion} is not the API version of a custom resource`,
    );
  // A list across namespaces has the same path in either scope.
  return defineKind({
    apiVersion,
    kind,
    plural,
    read: 'follow',
    crd: true,
    addOn: true,
    custom: true,
    shape: withConditions,
  });
}
