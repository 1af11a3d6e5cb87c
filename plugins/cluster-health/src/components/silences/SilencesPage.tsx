import { Link } from '@backstage/core-components';
import { useApi } from '@backstage/core-plugin-api';
import type { Silence } from '@cluster-health/backstage-plugin-cluster-health-common';
import Button from '@material-ui/core/Button';
import { useState } from 'react';
import { clusterHealthApiRef } from '../../api/ClusterHealthApi';
import { useAction } from '../../hooks/useAction';
import { useLinks } from '../../hooks/useLinks';
import { useLiveQuery } from '../../hooks/useLiveQuery';
import { useText } from '../../hooks/useText';
import { shortEntityName } from '../../util/names';
import { DataTable } from '../common/DataTable';
import { FailureNotice } from '../common/FailureNotice';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { Tag } from '../common/Tag';
import { Time } from '../common/Time';
import { useTextStyles } from '../common/useTextStyles';
import { NewSilenceDialog } from './NewSilenceDialog';

const STATES = ['active', 'pending', 'expired'];

function Matchers({ matchers }: Pick<Silence, 'matchers'>) {
  const t = useText();
  const links = useLinks();
  return (
    <>
      {(['cluster', 'check', 'namespace'] as const).map(
        name =>
          matchers[name] && (
            <div key={name}>
              {t(`silences.matchers.${name}`)}: {matchers[name]}
            </div>
          ),
      )}
      {matchers.incidentId && (
        <Link to={links.incident(matchers.incidentId)} underline="always">
          {t('silences.oneIncident')}
        </Link>
      )}
    </>
  );
}

export function SilencesPage(): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const api = useApi(clusterHealthApiRef);
  const query = useLiveQuery('getSilences');
  const ending = useAction();
  const [adding, setAdding] = useState(false);
  return (
    <Panel
      level={2}
      title={t('pages.silences')}
      aside={
        <Button
          variant="contained"
          color="primary"
          onClick={() => setAdding(true)}
        >
          {t('silences.add')}
        </Button>
      }
    >
      <p className={text.plain}>{t('mute.silence.effect')}</p>
      {ending.failure && (
        <FailureNotice
          failure={ending.failure}
          advice={{
            forbidden: t('mute.forbidden'),
            notFound: t('mute.notFound'),
          }}
        />
      )}
      <Loaded query={query}>
        {({ silences }) =>
          silences.length ? (
            <DataTable
              label={t('pages.silences')}
              pageSize={25}
              rows={STATES.flatMap(state =>
                silences.filter(each => each.state === state),
              )}
              rowKey={row => row.id}
              columns={[
                {
                  title: t('columns.covers'),
                  width: 200,
                  cell: row => <Matchers matchers={row.matchers} />,
                },
                {
                  title: t('columns.state'),
                  cell: row => (
                    <Tag label={t(`silences.states.${row.state}`)} />
                  ),
                },
                {
                  title: t('mute.comment'),
                  width: 200,
                  cell: row => row.comment,
                },
                {
                  title: t('columns.by'),
                  cell: row => shortEntityName(row.by),
                },
                {
                  title: t('silences.starts'),
                  cell: row => <Time at={row.from} />,
                },
                {
                  title: t('columns.ends'),
                  cell: row => <Time at={row.until} />,
                },
                {
                  title: t('columns.actions'),
                  width: 130,
                  cell: row =>
                    row.state !== 'expired' && (
                      <Button
                        size="small"
                        variant="outlined"
                        disabled={ending.busy}
                        onClick={() => ending.run(() => api.endSilence(row.id))}
                      >
                        {t('silences.end')}
                      </Button>
                    ),
                },
              ]}
            />
          ) : (
            <p className={text.subtle}>{t('silences.empty')}</p>
          )
        }
      </Loaded>
      {adding && <NewSilenceDialog onClose={() => setAdding(false)} />}
    </Panel>
  );
}
