import { Link } from '@backstage/core-components';
import type {
  Incident,
  IncidentSummary,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { ReactNode } from 'react';
import { useLinks } from '../../hooks/useLinks';
import { useText } from '../../hooks/useText';
import { runbookQuery } from '../../util/runbookQuery';
import { Badge } from '../common/Badge';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { Row } from '../common/Row';
import { Time } from '../common/Time';
import { useTextStyles } from '../common/useTextStyles';
import { CausalGraph } from './CausalGraph';
import { EndedBadge } from './EndedBadge';
import { EvidenceList } from './EvidenceList';
import { anchorOf } from './IncidentIndex';
import { MutingTags } from './MutingTags';
import { MutingNote } from './MutingNote';
import { RunbookLink } from './RunbookLink';

interface IncidentPanelProps {
  incident: Incident | IncidentSummary;
  /** `list`: the title links to the incident's page. `upload`: the backend has no record of it. */
  place?: 'list' | 'page' | 'upload';
  /** The cluster's name, where the page does not already give it. */
  cluster?: string;
  actions?: ReactNode;
  /** Shown before the explanation. */
  children?: ReactNode;
}

/** An incident with as much as the reader may see of its cause and evidence. */
export function IncidentPanel({
  incident,
  place = 'list',
  cluster,
  actions,
  children,
}: IncidentPanelProps): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const links = useLinks();
  const { id, title, severity, since, resolvedAt } = incident;
  return (
    <Panel
      id={anchorOf(incident)}
      level={place === 'page' ? 2 : 3}
      tone={resolvedAt ? undefined : severity}
      title={
        place === 'list' ? (
          <Link to={links.incident(id)} color="inherit">
            {title}
          </Link>
        ) : (
          title
        )
      }
    >
      <Row spread>
        <Row gap={16}>
          <Row gap={4}>
            {resolvedAt ? (
              <EndedBadge incident={incident} />
            ) : (
              <Badge tone={severity} />
            )}
            <MutingTags incident={incident} />
          </Row>
          {cluster && (
            <span className={text.plain}>
              {t('incident.cluster', {
                cluster: (
                  <Link to={links.cluster(cluster)} underline="always">
                    {cluster}
                  </Link>
                ),
              })}
            </span>
          )}
          <span>
            {t('incident.since', {
              time: <Time at={since} clock={place === 'upload'} />,
            })}
          </span>
          {resolvedAt && (
            <span>
              {t('incident.ended', { time: <Time at={resolvedAt} /> })}
            </span>
          )}
        </Row>
        <Row>
          <RunbookLink
            prominent
            runbook={incident.runbook}
            query={
              place === 'upload' ? runbookQuery(incident) : { incident: id }
            }
          />
          {actions}
        </Row>
      </Row>
      {incident.mergedInto && (
        <Notice tone="info" title={t('incident.merged')}>
          <Link to={links.incident(incident.mergedInto)} underline="always">
            {t('incident.openMerged')}
          </Link>
        </Notice>
      )}
      <MutingNote kind="acknowledged" muting={incident.acknowledged} />
      <MutingNote kind="silenced" muting={incident.silenced} />
      {children}
      {'explanation' in incident && (
        <>
          <p className={text.prose}>{incident.explanation}</p>
          {incident.reach && (
            <p className={text.prose}>
              <strong>{t('incident.reach')}:</strong> {incident.reach}
            </p>
          )}
          <CausalGraph incident={incident} />
          <EvidenceList evidence={incident.evidence} whole={place === 'page'} />
        </>
      )}
    </Panel>
  );
}
