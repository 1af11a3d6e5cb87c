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
import { Time } from '../common/Time';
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

function Placeholders({ filled }: { filled: boolean }) {
  const t = useText();
  return (
    <p className={useTextStyles().subtle}>
      {filled ? t('runbook.filled') : t('runbook.unfilled')}
    </p>
  );
}

/** Says whose names are in the commands, and whether that incident is still open. */
function ForIncident({ id, filled }: { id: string; filled: boolean }) {
  const t = useText();
  const links = useLinks();
  const { data, failure } = useLiveQuery('getIncident', id);
  if (failure?.kind === 'notFound' || failure?.kind === 'forbidden') {
    return (
      <>
        <Notice tone="unknown" title={t('runbook.gone')}>
          {t('runbook.goneAdvice')}
        </Notice>
        <Placeholders filled={false} />
      </>
    );
  }
  if (!data) return <Placeholders filled={filled} />;
  const { cluster, incident } = data;
  const { title, resolvedAt, mergedInto } = incident;
  return (
    <>
      <Notice
        tone="info"
        title={t(
          resolvedAt && !mergedInto
            ? 'runbook.resolved'
            : 'runbook.forIncident',
          { cluster },
        )}
      >
        <Link to={links.incident(id)} underline="always">
          {title}
        </Link>
        {mergedInto && (
          <Link to={links.incident(mergedInto)} underline="always">
            {t('incident.merged')}
          </Link>
        )}
        {resolvedAt && !mergedInto && (
          <div>
            {t('runbook.resolvedAdvice', { time: <Time at={resolvedAt} /> })}
          </div>
        )}
      </Notice>
      <Placeholders filled={filled} />
    </>
  );
}

export function RunbookPage(): JSX.Element {
  const t = useText();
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
            {incident ? (
              <ForIncident id={incident} filled={filled} />
            ) : (
              <Placeholders filled={filled} />
            )}
            <RunbookMarkdown markdown={runbook.markdown} />
          </Panel>
        </div>
      )}
    </Loaded>
  );
}
