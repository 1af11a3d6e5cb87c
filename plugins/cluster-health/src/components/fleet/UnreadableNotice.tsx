import { Link } from '@backstage/core-components';
import type { OperatorMatrix } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useLinks } from '../../hooks/useLinks';
import { useText } from '../../hooks/useText';
import { Notice } from '../common/Notice';
import { Pager } from '../common/Pager';
import { useTextStyles } from '../common/useTextStyles';

/** The clusters that a fleet view lacks, or has only the last known of. */
export function UnreadableNotice({
  view,
  unreadable = [],
}: { view: 'operators' | 'expiries' } & Pick<
  OperatorMatrix,
  'unreadable'
>): JSX.Element | null {
  const t = useText();
  const text = useTextStyles();
  const links = useLinks();
  if (!unreadable.length) return null;
  return (
    <Notice
      tone="unknown"
      title={t(`${view}.unreadable`, { count: unreadable.length })}
    >
      <Pager items={unreadable} size={5}>
        {page => (
          <ul className={text.list}>
            {page.map(({ cluster, reason }) => (
              <li key={cluster}>
                <Link
                  to={links.cluster(cluster)}
                  color="inherit"
                  underline="always"
                >
                  {cluster}
                </Link>
                : {reason}
              </li>
            ))}
          </ul>
        )}
      </Pager>
    </Notice>
  );
}
