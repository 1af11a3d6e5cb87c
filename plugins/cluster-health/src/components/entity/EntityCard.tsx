import { useEntity } from '@backstage/plugin-catalog-react';
import { isKubernetesCluster } from '../../entityFilters';
import { useText } from '../../hooks/useText';
import { lastKnown } from '../../util/lastKnown';
import { withEntityRunbooks } from '../../util/withEntityRunbooks';
import { ClusterCard } from '../cluster/ClusterCard';
import { Loaded } from '../common/Loaded';
import { KeepFocus } from '../focus/KeepFocus';
import { HowToLink } from './HowToLink';
import { ImpactVerdict } from './ImpactVerdict';
import { useEntityHealth } from './useEntityHealth';

/** A cluster entity's card. On any other entity it says whether the platform affects it, if it is linked to a cluster. */
export function EntityCard(): JSX.Element {
  const t = useText();
  const isCluster = isKubernetesCluster(useEntity().entity);
  return (
    <KeepFocus>
      <Loaded query={useEntityHealth()} missing={t('missing.entity')}>
        {(health, outdated) => {
          if (!health.clusters.length) {
            if (isCluster) return <HowToLink />;
            if (!health.unmatched) return null;
          }
          const self = health.clusters.find(
            each => each.relation === 'self',
          )?.cluster;
          if (!self)
            return <ImpactVerdict brief health={health} outdated={outdated} />;
          const incidents = withEntityRunbooks(self.incidents, health);
          return (
            <ClusterCard
              cluster={lastKnown({ ...self, incidents }, outdated)}
            />
          );
        }}
      </Loaded>
    </KeepFocus>
  );
}
