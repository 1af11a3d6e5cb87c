import type { ClusterStatus } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Fragment } from 'react';
import { useText } from '../../hooks/useText';
import { Tag } from '../common/Tag';

const FLAGS = ['stale', 'partial', 'example'] as const;

export type Flags = Partial<Pick<ClusterStatus, (typeof FLAGS)[number]>>;

/** The caveats on whatever is shown of a cluster. */
export function ClusterFlags({ flags }: { flags?: Flags }): JSX.Element {
  const t = useText();
  return (
    <>
      {FLAGS.filter(flag => flags?.[flag]).map(flag => (
        <Fragment key={flag}>
          {' '}
          <Tag
            label={t(`flags.${flag}.label`)}
            hint={t(`flags.${flag}.hint`)}
          />
        </Fragment>
      ))}
    </>
  );
}
