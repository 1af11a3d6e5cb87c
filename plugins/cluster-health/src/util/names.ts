import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';

/** Orders `edge-2` before `edge-10`. */
export const compareNames = new Intl.Collator(undefined, { numeric: true })
  .compare;

export function qualifiedName({
  namespace,
  name,
}: Pick<ObjectRef, 'namespace' | 'name'>): string {
  return namespace ? `${namespace}/${name}` : name;
}

export function objectName(object: ObjectRef): string {
  return `${object.kind} ${qualifiedName(object)}`;
}

/** `group:default/platform` reads `platform`. */
export function shortEntityName(entityRef: string): string {
  return entityRef.replace(/^[^:/]+:/, '').replace(/^default\//, '');
}

/** A test for texts that, between them, hold every word of `query`. */
export function matcherFor(
  query: string,
): (texts: (string | undefined)[]) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length) return () => true;
  return texts => {
    const all = texts.join(' ').toLowerCase();
    return words.every(word => all.includes(word));
  };
}
