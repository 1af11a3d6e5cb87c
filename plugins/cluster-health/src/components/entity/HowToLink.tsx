import { useEntity } from '@backstage/plugin-catalog-react';
import {
  ANNOTATION_CLUSTERS,
  ANNOTATION_NAMESPACES,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { isKubernetesCluster } from '../../entityFilters';
import { useText } from '../../hooks/useText';
import { someOf } from '../../util/someOf';
import { Panel } from '../common/Panel';
import { useTextStyles } from '../common/useTextStyles';
import { CommandBlock } from '../runbook/CommandBlock';

const CLUSTER_EXAMPLE = `metadata:
  annotations:
    ${ANNOTATION_CLUSTERS}: my-cluster`;

const SERVICE_EXAMPLE = `${CLUSTER_EXAMPLE}
    ${ANNOTATION_NAMESPACES}: my-namespace`;

/** For an entity that matches no cluster. */
export function HowToLink({
  unmatched = [],
}: {
  unmatched?: string[];
}): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const isCluster = isKubernetesCluster(useEntity().entity);
  return (
    <Panel title={t('entity.unlinked.title')}>
      {unmatched.length > 0 && !isCluster && (
        <p className={text.prose}>
          <strong>
            {t('entity.unmatched', {
              count: unmatched.length,
              clusters: someOf(t, unmatched),
            })}
          </strong>
        </p>
      )}
      <p className={text.prose}>
        {isCluster
          ? t('entity.unlinked.cluster')
          : t('entity.unlinked.service')}
      </p>
      <CommandBlock command={isCluster ? CLUSTER_EXAMPLE : SERVICE_EXAMPLE} />
      <p className={text.subtle}>{t('entity.unlinked.permission')}</p>
    </Panel>
  );
}
