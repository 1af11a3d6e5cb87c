import type { UpgradeReadiness } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ReactNode } from 'react';
import { useText } from '../../hooks/useText';
import { objectName } from '../../util/names';
import { runbookQuery } from '../../util/runbookQuery';
import { Badge } from '../common/Badge';
import { LongText } from '../common/LongText';
import { Pager } from '../common/Pager';
import { Panel } from '../common/Panel';
import { Stack } from '../common/Stack';
import { useTextStyles } from '../common/useTextStyles';
import { RunbookLink } from '../incident/RunbookLink';
import { READINESS_TONES, shownState } from './readiness';

const BLOCKERS_PER_PAGE = 5;

function Blockers({
  upgrade: { blockers, blockerCount },
}: {
  upgrade: UpgradeReadiness;
}) {
  const t = useText();
  const text = useTextStyles();
  const unlisted = blockerCount - blockers.length;
  return (
    <Stack gap={4}>
      <p className={text.label}>
        {t('upgrades.blockers', { count: blockerCount })}
      </p>
      {blockers.length > 0 && (
        <Pager items={blockers} size={BLOCKERS_PER_PAGE}>
          {page => (
            <ul className={text.list}>
              {page.map((blocker, index) => (
                <li key={index}>
                  <strong>{objectName(blocker.object)}</strong> ·{' '}
                  <RunbookLink
                    runbook={blocker.runbook}
                    query={runbookQuery(blocker)}
                  />
                  <div>
                    <LongText text={blocker.message} />
                  </div>
                </li>
              ))}
            </ul>
          )}
        </Pager>
      )}
      {blockers.length > 0 && unlisted > 0 && (
        <p className={text.subtle}>
          {t('upgrades.unlisted', { count: unlisted })}
        </p>
      )}
    </Stack>
  );
}

interface UpgradePanelProps {
  upgrade: UpgradeReadiness;
  stale: boolean;
  /** By default, the version that it would go to. */
  title?: ReactNode;
  /** Shown before the reasons. */
  children?: ReactNode;
}

/** Whether one cluster can go to its next minor version, what blocks that, and what was not looked at. */
export function UpgradePanel({
  upgrade,
  stale,
  title,
  children,
}: UpgradePanelProps): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const { target, unchecked } = upgrade;
  const state = shownState(upgrade, stale);
  const tone = READINESS_TONES[state];
  return (
    <Panel
      tone={title ? tone : undefined}
      title={
        title ??
        (target ? t('upgrades.title', { target }) : t('upgrades.untitled'))
      }
      aside={<Badge tone={tone} label={t(`upgrades.states.${state}`)} />}
    >
      {children}
      {state === 'blocked' ? (
        <Blockers upgrade={upgrade} />
      ) : (
        <p className={text.plain}>
          {t(state === 'ready' ? 'upgrades.clear' : 'upgrades.doubt')}
        </p>
      )}
      {unchecked.length > 0 && (
        <Stack gap={4}>
          <p className={text.label}>{t('caveats.unchecked')}</p>
          <ul className={text.bullets}>
            {unchecked.map((reason, index) => (
              <li key={index}>{reason}</li>
            ))}
          </ul>
        </Stack>
      )}
    </Panel>
  );
}
