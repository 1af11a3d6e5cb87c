import type { ClusterHealth } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { Pager } from '../common/Pager';
import { Panel } from '../common/Panel';
import { useTextStyles } from '../common/useTextStyles';
import { ExpiryList } from './ExpiryList';
import { UpgradePanel } from './UpgradePanel';

const EXPIRIES_PER_PAGE = 5;

/** What lies ahead of one cluster. A log, and a cluster that was never read, have nothing. */
export function OutlookPanels({
  cluster: { outlook, stale, observedAt },
  upload,
}: {
  cluster: ClusterHealth;
  /** It is a file, captured at one time. */
  upload?: boolean;
}): JSX.Element | null {
  const t = useText();
  const text = useTextStyles();
  if (!outlook || !observedAt) return null;
  const { upgrade, expiries } = outlook;
  const asOf = upload ? Date.parse(observedAt) : undefined;
  return (
    <>
      {(upgrade.target || !upload) && (
        <UpgradePanel upgrade={upgrade} stale={stale} />
      )}
      {(expiries.length > 0 || !upload) && (
        <Panel title={t('pages.expiries')}>
          {expiries.length ? (
            <Pager items={expiries} size={EXPIRIES_PER_PAGE}>
              {page => <ExpiryList expiries={page} asOf={asOf} />}
            </Pager>
          ) : (
            <p className={text.plain}>{t('expiries.none')}</p>
          )}
          <p className={text.subtle}>{t('expiries.unseen')}</p>
        </Panel>
      )}
    </>
  );
}
