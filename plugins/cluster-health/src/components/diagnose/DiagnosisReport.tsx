import type { ClusterHealth } from '@cluster-health/backstage-plugin-cluster-health-common';
import Button from '@material-ui/core/Button';
import Link from '@material-ui/core/Link';
import { Fragment } from 'react';
import { useText } from '../../hooks/useText';
import { ClusterBadges } from '../cluster/ClusterBadges';
import { ClusterHeader } from '../cluster/ClusterHeader';
import { CoveragePanel } from '../cluster/CoveragePanel';
import { CopyButton } from '../common/CopyButton';
import { DatedList } from '../common/DatedList';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { Row } from '../common/Row';
import { useTextStyles } from '../common/useTextStyles';
import { IncidentPanel } from '../incident/IncidentPanel';
import { OutlookPanels } from '../outlook/OutlookPanels';
import { Outcome } from './keptReport';
import { NotDiagnosed } from './NotDiagnosed';

/** An input does not go stale, and one that could not be read was not read in part. Two inputs may hold the same incident. */
function asInput(cluster: ClusterHealth, position: number): ClusterHealth {
  return {
    ...cluster,
    stale: false,
    partial: cluster.partial && cluster.observedAt !== null,
    incidents: cluster.incidents.map(each => ({
      ...each,
      id: `${position}-${each.id}`,
    })),
  };
}

export function DiagnosisReport({
  outcomes,
  kept,
  onReset,
}: {
  outcomes: Outcome[];
  kept: boolean;
  onReset(): void;
}): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const results = outcomes.flatMap(each =>
    'result' in each ? each.result : [],
  );
  const clusters = results.map((each, index) => asInput(each.cluster, index));
  return (
    <>
      <Panel
        level={2}
        title={t('diagnose.report')}
        aside={
          <Row>
            <CopyButton
              text={results.map(each => each.markdown).join('\n\n')}
              label={t('diagnose.copy')}
            />
            <Button size="small" variant="outlined" onClick={onReset}>
              {t('diagnose.again')}
            </Button>
          </Row>
        }
      >
        {outcomes.length > 1 && (
          <ul className={text.list} aria-label={t('diagnose.inputs')}>
            {clusters.map((cluster, index) => (
              <li key={index}>
                <Row>
                  <Link href={`#input-${index}`} underline="always">
                    {cluster.name}
                  </Link>
                  <ClusterBadges cluster={cluster} />
                </Row>
              </li>
            ))}
          </ul>
        )}
        <NotDiagnosed outcomes={outcomes} />
        {!kept && <Notice tone="info" title={t('diagnose.notKept')} />}
      </Panel>
      {clusters.map((cluster, index) => (
        <Fragment key={index}>
          <ClusterHeader upload id={`input-${index}`} cluster={cluster} />
          {cluster.incidents.map(each => (
            <IncidentPanel key={each.id} place="upload" incident={each} />
          ))}
          {cluster.activity.length > 0 && (
            <Panel title={t('timeline.activity')}>
              <DatedList items={cluster.activity}>
                {each => each.text}
              </DatedList>
            </Panel>
          )}
          <OutlookPanels upload cluster={cluster} />
          <CoveragePanel coverage={cluster.coverage} />
        </Fragment>
      ))}
    </>
  );
}
