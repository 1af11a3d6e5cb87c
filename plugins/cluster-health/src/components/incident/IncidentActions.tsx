import { Link } from '@backstage/core-components';
import { useApi } from '@backstage/core-plugin-api';
import { usePermission } from '@backstage/plugin-permission-react';
import {
  clusterHealthSilencePermission,
  IncidentSummary,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import Button from '@material-ui/core/Button';
import { useState } from 'react';
import { clusterHealthApiRef } from '../../api/ClusterHealthApi';
import { useAction } from '../../hooks/useAction';
import { useLinks } from '../../hooks/useLinks';
import { useText } from '../../hooks/useText';
import { FailureNotice } from '../common/FailureNotice';
import { MuteDialog } from '../silences/MuteDialog';

/** Acknowledge and silence, for those who may. */
export function IncidentActions({
  cluster,
  incident,
}: {
  cluster: string;
  incident: IncidentSummary;
}): JSX.Element | null {
  const t = useText();
  const api = useApi(clusterHealthApiRef);
  const links = useLinks();
  const undo = useAction();
  const [dialog, setDialog] = useState<'acknowledge' | 'silence'>();
  const { allowed } = usePermission({
    permission: clusterHealthSilencePermission,
    resourceRef: cluster,
  });
  const { id, acknowledged, silenced, resolvedAt } = incident;
  if (!allowed || resolvedAt) return null;

  return (
    <>
      <Button
        size="small"
        variant="outlined"
        disabled={undo.busy}
        onClick={() =>
          acknowledged
            ? undo.run(() => api.withdrawAcknowledgement(id))
            : setDialog('acknowledge')
        }
      >
        {acknowledged ? t('mute.withdraw') : t('mute.acknowledge.action')}
      </Button>
      {/* A silence may cover more than this incident, so it is ended where its matchers show. */}
      {silenced ? (
        <Link to={`${links.root}/silences`} underline="always">
          {t('mute.manage')}
        </Link>
      ) : (
        <Button
          size="small"
          variant="outlined"
          onClick={() => setDialog('silence')}
        >
          {t('mute.silence.action')}
        </Button>
      )}
      {undo.failure && <FailureNotice failure={undo.failure} />}
      {dialog && (
        <MuteDialog
          kind={dialog}
          onClose={() => setDialog(undefined)}
          onSubmit={request =>
            dialog === 'acknowledge'
              ? api.acknowledge(id, request)
              : api.addSilence({
                  ...request,
                  matchers: { cluster, incidentId: id },
                })
          }
        >
          <strong>{incident.title}</strong>
        </MuteDialog>
      )}
    </>
  );
}
