import { useParams } from 'react-router-dom';
import { ClusterDetails } from './ClusterDetails';

export function ClusterPage(): JSX.Element {
  const { name = '' } = useParams();
  return <ClusterDetails key={name} name={name} />;
}
