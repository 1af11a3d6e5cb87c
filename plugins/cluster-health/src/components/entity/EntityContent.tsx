import type { EntityHealth } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { lastKnown } from '../../util/lastKnown';
import { withEntityRunbooks } from '../../util/withEntityRunbooks';
import { CardGrid } from '../cluster/CardGrid';
import { ClusterDetails } from '../cluster/ClusterDetails';
import { NamespaceTroubleList } from '../cluster/NamespaceTroubleList';
import { EntityLink } from '../common/EntityLink';
import { Loaded } from '../common/Loaded';
import { Pager } from '../common/Pager';
import { useTextStyles } from '../common/useTextStyles';
import { KeepFocus } from '../focus/KeepFocus';
import { IncidentPanel } from '../incident/IncidentPanel';
import { HowToLink } from './HowToLink';
import { ImpactVerdict } from './ImpactVerdict';
import { useEntityHealth } from './useEntityHealth';

function Impact({
  health,
  outdated,
}: {
  health: EntityHealth;
  outdated: boolean;
}) {
  const t = useText();
  const text = useTextStyles();
  const clusters = health.clusters.map(({ cluster }) =>
    lastKnown(
      { ...cluster, incidents: withEntityRunbooks(cluster.incidents, health) },
      outdated,
    ),
  );
  const incidents = [...health.incidents, ...(health.possible ?? [])];
  return (
    <>
      <ImpactVerdict health={health} outdated={outdated} />
      {incidents.length > 0 && (
        <Pager items={incidents} size={10}>
          {page =>
            page.map(({ cluster, incident, why, namespaces }) => {
              const owner = clusters.find(each => each.name === cluster)?.owner;
              return (
                <IncidentPanel
                  key={incident.id}
                  incident={incident}
                  cluster={cluster}
                >
                  <p className={text.prose}>{why}</p>
                  {namespaces?.map(namespace => (
                    <NamespaceTroubleList
                      key={namespace}
                      cluster={cluster}
                      namespace={namespace}
                    />
                  ))}
                  {owner && (
                    <p className={text.plain}>
                      {t('entity.ask', {
                        owner: <EntityLink entityRef={owner} />,
                      })}
                    </p>
                  )}
                </IncidentPanel>
              );
            })
          }
        </Pager>
      )}
      <h2 className={text.heading}>{t('entity.clusters')}</h2>
      <Pager items={clusters} size={12}>
        {page => <CardGrid clusters={page} />}
      </Pager>
    </>
  );
}

function Health() {
  const t = useText();
  const query = useEntityHealth();
  const self = query.data?.clusters.find(each => each.relation === 'self');
  if (self)
    return <ClusterDetails name={self.cluster.name} entity={query.data} />;
  return (
    <Loaded query={query} missing={t('missing.entity')}>
      {(health, outdated) =>
        health.clusters.length ? (
          <Impact health={health} outdated={outdated} />
        ) : (
          <HowToLink unmatched={health.unmatched} />
        )
      }
    </Loaded>
  );
}

/** The Health tab. */
export function EntityContent(): JSX.Element {
  return (
    <KeepFocus>
      <Health />
    </KeepFocus>
  );
}
