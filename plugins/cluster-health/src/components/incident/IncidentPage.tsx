import { useParams } from 'react-router-dom';
import { useLiveQuery } from '../../hooks/useLiveQuery';
import { useText } from '../../hooks/useText';
import { DataTable } from '../common/DataTable';
import { EntityLink } from '../common/EntityLink';
import { Loaded } from '../common/Loaded';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { useTextStyles } from '../common/useTextStyles';
import { ChangedBeforePanel } from './ChangedBeforePanel';
import { ChangeList } from './ChangeList';
import { ClusterContext } from './ClusterContext';
import { EarlierPanel } from './EarlierPanel';
import { IncidentActions } from './IncidentActions';
import { IncidentPanel } from './IncidentPanel';
import { NotesPanel } from './NotesPanel';

/** An incident's permanent page, which notifications link to. */
export function IncidentPage(): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const query = useLiveQuery('getIncident', useParams().id ?? '');
  return (
    <Loaded query={query} missing={t('missing.incident')}>
      {({
        cluster,
        incident,
        changes,
        affected,
        affectedError,
        notes,
        earlier,
        platformChanges,
      }) => (
        <>
          <IncidentPanel
            place="page"
            incident={incident}
            cluster={cluster}
            actions={<IncidentActions cluster={cluster} incident={incident} />}
          >
            {!incident.resolvedAt && <ClusterContext name={cluster} />}
          </IncidentPanel>
          {'explanation' in incident ? (
            <ChangedBeforePanel platformChanges={platformChanges} />
          ) : (
            <Notice tone="info" title={t('cluster.summaryOnly.title')}>
              {t('cluster.summaryOnly.advice')}
            </Notice>
          )}
          <EarlierPanel earlier={earlier} />
          <NotesPanel
            cluster={cluster}
            incidentId={incident.id}
            notes={notes}
          />
          <Panel title={t('incident.affected')}>
            {affected.length ? (
              <DataTable
                label={t('incident.affected')}
                rows={affected}
                columns={[
                  {
                    title: t('columns.entity'),
                    width: 160,
                    cell: row => <EntityLink entityRef={row.entityRef} />,
                  },
                  {
                    title: t('columns.owner'),
                    width: 120,
                    cell: row =>
                      row.owner && <EntityLink entityRef={row.owner} />,
                  },
                  { title: t('columns.why'), width: 260, cell: row => row.why },
                ]}
              />
            ) : (
              <p className={text.subtle}>
                {affectedError ?? t('incident.noneAffected')}
              </p>
            )}
          </Panel>
          <Panel title={t('changes.title')}>
            <ChangeList incident={incident} changes={changes} />
          </Panel>
        </>
      )}
    </Loaded>
  );
}
