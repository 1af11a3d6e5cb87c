import { Link } from '@backstage/core-components';
import type { Runbook } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useParams, useSearchParams } from 'react-router-dom';
import { ClusterHealthApi } from '../../api/ClusterHealthApi';
import { failureOf } from '../../api/failureOf';
import { useBackendQuery } from '../../hooks/useBackendQuery';
import { useLinks } from '../../hooks/useLinks';
import { useLiveQuery } from '../../hooks/useLiveQuery';
import { useText } from '../../hooks/useText';
import { Loaded } from '../common/Loaded';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { useTextStyles } from '../common/useTextStyles';
import { RunbookMarkdown } from './RunbookMarkdown';

/** The steps are of use even when the incident is gone, or is not the reader's to see. */
async function loadRunbook(
  api: ClusterHealthApi,
  id: string,
  params: URLSearchParams,
): Promise<{ runbook: Runbook; filled: boolean }> {
  const query = [...params].filter(
    ([name]) => name === 'incident' || name.startsWith('value.'),
  );
  try {
    return {
      runbook: await api.getRunbook(id, Object.fromEntries(query)),
      filled: query.length > 0,
    };
  } catch (error) {
    if (!query.length || failureOf(error).kind === 'unreachable') throw error;
    return { runbook: await api.getRunbook(id, {}), filled: false };
  }
}

function ForIncident({ id }: { id: string }) {
  const t = useText();
  const links = useLinks();
  const { data } = useLiveQuery('getIncident', id);
  if (!data) return null;
  return (
    <Notice
      tone="info"
      title={t('runbook.forIncident', { cluster: data.cluster })}
    >
      <Link to={links.incident(id)} underline="always">
        {data.incident.title}
      </Link>
    </Notice>
  );
}

export function RunbookPage(): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const { id = '' } = useParams();
  const [params] = useSearchParams();
  const incident = params.get('incident');
  const query = useBackendQuery(['runbook', id, String(params)], api =>
    loadRunbook(api, id, params),
  );
  return (
    <Loaded query={query} missing={t('missing.runbook')}>
      {({ runbook, filled }) => (
        <div style={{ maxWidth: 1000 }}>
          <Panel level={2} title={runbook.title}>
            {filled && incident && <ForIncident id={incident} />}
            <p className={text.subtle}>
              {filled ? t('runbook.filled') : t('runbook.unfilled')}
            </p>
            <RunbookMarkdown markdown={runbook.markdown} />
          </Panel>
        </div>
      )}
    </Loaded>
  );
}
