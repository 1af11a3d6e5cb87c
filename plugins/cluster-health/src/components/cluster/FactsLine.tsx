import type { Facts } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Fragment } from 'react';
import { useText } from '../../hooks/useText';
import { useTextStyles } from '../common/useTextStyles';

/** "OpenShift 4.18.3 · Kubernetes v1.31.6 · 5 of 6 nodes ready". */
export function FactsLine({
  facts = {},
}: {
  facts?: Facts;
}): JSX.Element | null {
  const t = useText();
  const text = useTextStyles();
  const { distribution, version, kubernetesVersion, nodes } = facts;
  const parts = [
    [distribution, version].filter(Boolean).join(' '),
    kubernetesVersion && t('facts.kubernetes', { version: kubernetesVersion }),
    nodes &&
      t('facts.nodes', { ready: String(nodes.ready), count: nodes.total }),
  ].filter(Boolean);
  return parts.length ? (
    <p className={text.subtle}>
      {parts.map((part, index) => (
        <Fragment key={index}>
          {index > 0 && ' · '}
          <span style={{ display: 'inline-block' }}>{part}</span>
        </Fragment>
      ))}
    </p>
  ) : null;
}
