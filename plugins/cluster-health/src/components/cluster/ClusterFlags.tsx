import type { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Fragment } from 'react';
import { useText } from '../../hooks/useText';
import { Tag } from '../common/Tag';

const FLAGS = ['watching', 'stale', 'partial', 'unchecked', 'example'] as const;

export type Flags = Partial<Pick<ClusterSummary, (typeof FLAGS)[number]>>;

function isSet(flag?: boolean | unknown[]): boolean {
  return Boolean(Array.isArray(flag) ? flag.length : flag);
}

/** The caveats on whatever is shown of a cluster. */
export function ClusterFlags({ flags }: { flags?: Flags }): JSX.Element {
  const t = useText();
  return (
    <>
      {FLAGS.filter(flag => isSet(flags?.[flag])).map(flag => (
        <Fragment key={flag}>
          {' '}
          <Tag
            label={t(`flags.${flag}.label`)}
            hint={t(`flags.${flag}.hint`)}
            tone={flag === 'watching' ? 'warning' : undefined}
          />
        </Fragment>
      ))}
    </>
  );
}
