import { Link } from '@backstage/core-components';
import type { FleetFaults } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useLinks } from '../../hooks/useLinks';
import { useLiveQuery } from '../../hooks/useLiveQuery';
import { useText } from '../../hooks/useText';
import { ClusterFlags } from '../cluster/ClusterFlags';
import { Badge } from '../common/Badge';
import { Loaded } from '../common/Loaded';
import { Notice } from '../common/Notice';
import { Pager } from '../common/Pager';
import { Panel } from '../common/Panel';
import { Row } from '../common/Row';
import { Time } from '../common/Time';
import { useTextStyles } from '../common/useTextStyles';
import { MutingTags } from '../incident/MutingTags';
import { RunbookLink } from '../incident/RunbookLink';
import { FlagsOf, useClusterFlags } from './useClusterFlags';

function Fault({
  fault: { title, severity, runbook, clusters },
  flagsOf,
}: {
  fault: FleetFaults['faults'][number];
  flagsOf: FlagsOf;
}) {
  const t = useText();
  const text = useTextStyles();
  const links = useLinks();
  const places = clusters.flatMap(({ name, incidents = [] }) =>
    incidents.map(each => ({ ...each, name })),
  );
  const varied = places.some(each => each.title !== title);
  const since = Math.min(...places.map(each => Date.parse(each.since)));
  return (
    <Panel tone={severity} title={title}>
      <Row gap={16}>
        <Badge tone={severity} />
        {/* Commands that name one cluster would mislead about the others. */}
        <RunbookLink
          runbook={runbook}
          query={places.length === 1 ? { incident: places[0].id } : undefined}
        />
        <strong>
          {t('fleet.count', {
            count: clusters.length,
          })}
        </strong>
        <span>{t('incident.since', { time: <Time at={since} /> })}</span>
      </Row>
      <Pager items={places} size={20}>
        {page => (
          <Row gap={16}>
            {page.map(({ name, id, title: own, ...marks }) => (
              <div key={id} style={{ flexBasis: varied ? '100%' : undefined }}>
                <Row gap={6}>
                  <Link
                    to={links.incident(id)}
                    underline="always"
                    className={text.plain}
                  >
                    {name}
                  </Link>
                  {varied && <span className={text.plain}>{own}</span>}
                  <ClusterFlags flags={flagsOf(name)} />
                  <MutingTags incident={marks} />
                </Row>
              </div>
            ))}
          </Row>
        )}
      </Pager>
    </Panel>
  );
}

/** Each open fault once, however many clusters have it. */
export function FaultsPage(): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const query = useLiveQuery('getFleetFaults');
  const flagsOf = useClusterFlags(query.outdated);
  return (
    <>
      <div>
        <h2 className={text.title}>{t('pages.faults')}</h2>
        <p className={text.plain}>{t('faults.intro')}</p>
      </div>
      <Loaded query={query}>
        {({ faults }) =>
          faults.length ? (
            <Pager items={faults} size={20}>
              {page =>
                page.map((fault, index) => (
                  <Fault
                    key={fault.clusters[0]?.incidentId ?? index}
                    fault={fault}
                    flagsOf={flagsOf}
                  />
                ))
              }
            </Pager>
          ) : (
            <Notice tone="info" title={t('faults.empty.title')}>
              {t('faults.empty.advice')}
            </Notice>
          )
        }
      </Loaded>
    </>
  );
}
