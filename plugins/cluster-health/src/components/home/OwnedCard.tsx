import { Link } from '@backstage/core-components';
import type {
  ClusterSummary,
  Impact,
  IncidentSummary,
  OwnedHealth,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { ReactNode } from 'react';
import { useLinks } from '../../hooks/useLinks';
import { useLiveQuery } from '../../hooks/useLiveQuery';
import { useText } from '../../hooks/useText';
import { lastKnown } from '../../util/lastKnown';
import { ClusterBadges } from '../cluster/ClusterBadges';
import { Badge } from '../common/Badge';
import { EntityLink } from '../common/EntityLink';
import { Loaded } from '../common/Loaded';
import { Notice } from '../common/Notice';
import { Row } from '../common/Row';
import { Stack } from '../common/Stack';
import { Tone } from '../common/tones';
import { useTextStyles } from '../common/useTextStyles';
import { worstFirst } from '../fleet/selectClusters';

const ROWS = 5;
const TONES: Record<Impact, Tone> = {
  affected: 'warning',
  possible: 'unknown',
  unknown: 'unknown',
  unproven: 'info',
  unaffected: 'healthy',
};

function IncidentLink({ incident }: { incident: IncidentSummary }) {
  return (
    <Link
      to={useLinks().incident(incident.id)}
      color="inherit"
      underline="always"
    >
      {incident.title}
    </Link>
  );
}

function ClusterItem({ cluster }: { cluster: ClusterSummary }) {
  const text = useTextStyles();
  const worst = cluster.incidents.find(each => each.severity !== 'info');
  return (
    <li>
      <Row spread>
        <Link to={useLinks().cluster(cluster.name)} underline="always">
          {cluster.title ?? cluster.name}
        </Link>
        <ClusterBadges cluster={cluster} />
      </Row>
      {worst && (
        <p className={text.subtle}>
          <IncidentLink incident={worst} />
        </p>
      )}
    </li>
  );
}

function ServiceItem({
  service: { entityRef, impact: lastImpact, cluster, incident },
  outdated,
}: {
  service: OwnedHealth['services'][number];
  outdated: boolean;
}) {
  const t = useText();
  const text = useTextStyles();
  const impact = outdated && !incident ? 'unknown' : lastImpact;
  const severity = impact === 'affected' ? incident?.severity : undefined;
  return (
    <li>
      <Row spread>
        <EntityLink entityRef={entityRef} />
        <Badge
          tone={severity ?? TONES[impact]}
          label={t(`home.impact.${impact}`)}
        />
      </Row>
      {incident && (
        <p className={text.subtle}>
          {cluster}: <IncidentLink incident={incident} />
        </p>
      )}
    </li>
  );
}

/** The first few of `items`, which are worst first. */
function ShortList({ title, items }: { title: string; items: ReactNode[] }) {
  const t = useText();
  const text = useTextStyles();
  if (!items.length) return null;
  return (
    <Stack gap={8}>
      <h3 className={text.label}>{title}</h3>
      <ul className={text.list} aria-label={title}>
        {items.slice(0, ROWS)}
      </ul>
      {items.length > ROWS && (
        <p className={text.subtle}>
          {t('home.more', { number: String(items.length - ROWS) })}
        </p>
      )}
    </Stack>
  );
}

/** The content of the home page's card: the user's own services and clusters. */
export function OwnedCard(): JSX.Element {
  const t = useText();
  const links = useLinks();
  return (
    <Loaded query={useLiveQuery('getOwnedHealth')}>
      {({ clusters, services, servicesError }, outdated) => (
        <>
          {servicesError && (
            <Notice tone="unknown" title={t('home.services')}>
              {servicesError}
            </Notice>
          )}
          <ShortList
            title={t('home.services')}
            items={services.map(each => (
              <ServiceItem
                key={each.entityRef}
                service={each}
                outdated={outdated}
              />
            ))}
          />
          <ShortList
            title={t('home.clusters')}
            items={worstFirst(
              clusters.map(each => lastKnown(each, outdated)),
            ).map(each => (
              <ClusterItem key={each.name} cluster={each} />
            ))}
          />
          {!clusters.length && !services.length && !servicesError && (
            <div>{t('home.empty')}</div>
          )}
          <Link to={links.root} underline="always">
            {t('home.fleet')}
          </Link>
        </>
      )}
    </Loaded>
  );
}
