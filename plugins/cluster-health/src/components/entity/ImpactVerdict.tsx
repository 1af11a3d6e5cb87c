import { Link } from '@backstage/core-components';
import type { EntityHealth } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useLinks } from '../../hooks/useLinks';
import { useText } from '../../hooks/useText';
import { Notice } from '../common/Notice';
import { answerFor } from './answerFor';

/** Answers "is the platform why my service is failing?" in a sentence. */
export function ImpactVerdict({
  health,
  outdated,
  brief,
}: {
  health: EntityHealth;
  outdated: boolean;
  /** No incidents are listed below it, so it links to the worst in place of the advice. */
  brief?: boolean;
}): JSX.Element {
  const links = useLinks();
  const { tone, title, worst, lines } = answerFor(useText(), health, outdated);
  const linked = brief ? worst : undefined;
  return (
    <Notice tone={tone} title={title}>
      {linked && (
        <div>
          {linked.cluster}:{' '}
          <Link
            to={links.incident(linked.incident.id)}
            color="inherit"
            underline="always"
          >
            {linked.incident.title}
          </Link>
        </div>
      )}
      {lines.slice(linked ? 1 : 0).map(line => (
        <div key={line}>{line}</div>
      ))}
    </Notice>
  );
}
