import type { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { makeStyles } from '@material-ui/core/styles';
import { ClusterCard } from './ClusterCard';

const useStyles = makeStyles({
  grid: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fill, minmax(min(100%, 340px), 1fr))',
    gap: 16,
  },
});

export function CardGrid({
  clusters,
}: {
  clusters: ClusterSummary[];
}): JSX.Element {
  return (
    <div className={useStyles().grid}>
      {clusters.map(cluster => (
        <ClusterCard key={cluster.name} cluster={cluster} />
      ))}
    </div>
  );
}
