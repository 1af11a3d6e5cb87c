import {
  defineKind,
  groupOf,
  Kind,
  KindHooks,
  KindSpec,
  KubeObject,
} from '../core/Kind';
import { complaintsOf, isUnwell } from './conventions';
import {
  conventionalShape,
  isCustomGroup,
  Resource,
  resourceShape,
  Shapes,
} from './kinds/resource';

type Fields<S extends Shapes> = { readonly [K in keyof S]: ReturnType<S[K]> };
type Defined<N, P extends Shapes, S extends Shapes> = Resource & {
  readonly kind: N;
  readonly spec: Fields<P>;
  readonly status: Fields<S>;
};

/**
 * An add-on's custom resource. It keeps what the conventions need, and the fields
 * of `spec` and `status` and the `annotations` that are named. It is unwell while it has complaints.
 */
export function defineResource<
  const N extends string,
  P extends Shapes = Record<never, never>,
  S extends Shapes = Record<never, never>,
>(
  {
    spec,
    status,
    annotations,
    ...rest
  }: KindSpec & { kind: N; spec?: P; status?: S; annotations?: RegExp },
  hooks: KindHooks<NoInfer<Defined<N, P, S>>> = {},
): Kind<Defined<N, P, S>> {
  const shape = resourceShape({ spec, status, annotations });
  const kind = defineKind({
    crd: true,
    addOn: true,
    quotesErrors: true,
    ...rest,
    shape,
  });
  return {
    ...(kind as Kind<KubeObject> as Kind<Defined<N, P, S>>),
    unwell: (object, now) => complaintsOf(hooks, object, now).length > 0,
    ...hooks,
  };
}

const API_VERSION = /^[a-z0-9][a-z0-9.-]{0,252}\/[a-z][a-z0-9-]{0,62}$/;
const KIND = /^[A-Za-z][A-Za-z0-9]{0,62}$/;

/** So that one judgement asks for the same kind as the last. */
const made = new Map<string, Kind<Resource>>();
const MOST_REMEMBERED = 5000;

/** The kind of a custom resource that no pack knows. Nothing if these do not name one. */
export function genericKind(
  apiVersion = '',
  kind = '',
  namespaced = true,
): Kind<Resource> | undefined {
  if (
    !API_VERSION.test(apiVersion) ||
    !KIND.test(kind) ||
    !isCustomGroup(groupOf(apiVersion))
  )
    return undefined;
  const key = [apiVersion, kind, namespaced].join();
  const generic =
    made.get(key) ??
    defineKind(
      {
        apiVersion,
        kind,
        namespaced,
        read: 'follow',
        crd: true,
        addOn: true,
        custom: true,
        optional: true,
        generic: true,
        quotesErrors: true,
        shape: conventionalShape,
      },
      { unwell: isUnwell },
    );
  if (made.size >= MOST_REMEMBERED) made.clear();
  made.set(key, generic);
  return generic;
}
