import { parseEntityRef } from '@backstage/catalog-model';
import { EntityRefLink } from '@backstage/plugin-catalog-react';

/** Links to a catalog entity. An owner from config need not be a valid reference, and is then text. */
export function EntityLink({
  entityRef,
  label,
}: {
  entityRef: string;
  label?: string;
}): JSX.Element {
  try {
    const parsed = parseEntityRef(entityRef, { defaultKind: 'group' });
    return (
      <EntityRefLink
        entityRef={parsed}
        defaultKind={parsed.kind}
        hideIcon
        underline="always"
      >
        {label}
      </EntityRefLink>
    );
  } catch {
    return <>{entityRef}</>;
  }
}
