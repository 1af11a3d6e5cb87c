import { Link } from '@backstage/core-components';
import { identityApiRef, useApi } from '@backstage/core-plugin-api';
import { usePermission } from '@backstage/plugin-permission-react';
import {
  clusterHealthSilencePermission,
  IncidentSummary,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import Button from '@material-ui/core/Button';
import { useState } from 'react';
import useAsync from 'react-use/esm/useAsync';
import { clusterHealthApiRef } from '../../api/ClusterHealthApi';
import { useAction } from '../../hooks/useAction';
import { useLinks } from '../../hooks/useLinks';
import { useText } from '../../hooks/useText';
import { FailureNotice } from '../common/FailureNotice';
import { Notice } from '../common/Notice';
import { MuteDialog } from '../silences/MuteDialog';
import { MutingNote } from './MutingNote';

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
  const identity = useApi(identityApiRef);
  const me = useAsync(() => identity.getBackstageIdentity(), [identity]).value;
  const links = useLinks();
  const undo = useAction();
  const [dialog, setDialog] = useState<'acknowledge' | 'silence'>();
  const { allowed } = usePermission({
    permission: clusterHealthSilencePermission,
    resourceRef: cluster,
  });
  const { id, acknowledged, silenced, resolvedAt } = incident;
  if (!allowed || resolvedAt) return null;
  const ofAnother = acknowledged && acknowledged.by !== me?.userEntityRef;
  const acknowledgeLabel = ofAnother
    ? t('mute.takeOver')
    : t('mute.acknowledge.action');

  return (
    <>
      {(!acknowledged || ofAnother) && (
        <Button
          size="small"
          variant="outlined"
          onClick={() => setDialog('acknowledge')}
        >
          {acknowledgeLabel}
        </Button>
      )}
      {acknowledged && (
        <Button
          size="small"
          variant="outlined"
          disabled={undo.busy}
          onClick={() =>
            undo.run(() => api.withdrawAcknowledgement(id, acknowledged.by))
          }
        >
          {t('mute.withdraw')}
        </Button>
      )}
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
          subject={id}
          submitLabel={dialog === 'acknowledge' ? acknowledgeLabel : undefined}
          onClose={() => setDialog(undefined)}
          onSubmit={request =>
            dialog === 'acknowledge'
              ? api.acknowledge(id, {
                  ...request,
                  holder: acknowledged?.by ?? '',
                })
              : api.addSilence({
                  ...request,
                  matchers: { cluster, incidentId: id },
                })
          }
        >
          {() => (
            <>
              <strong>{incident.title}</strong>
              {dialog === 'acknowledge' && ofAnother && (
                <Notice tone="warning" title={t('mute.held')}>
                  <MutingNote kind="acknowledged" muting={acknowledged} />
                </Notice>
              )}
            </>
          )}
        </MuteDialog>
      )}
    </>
  );
}
