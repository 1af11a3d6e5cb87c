import { useApi } from '@backstage/core-plugin-api';
import { usePermission } from '@backstage/plugin-permission-react';
import {
  clusterHealthSilencePermission,
  Note,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import Button from '@material-ui/core/Button';
import { FormEvent, useState } from 'react';
import { clusterHealthApiRef } from '../../api/ClusterHealthApi';
import { useAction } from '../../hooks/useAction';
import { useText } from '../../hooks/useText';
import { FailureNotice } from '../common/FailureNotice';
import { Field } from '../common/Field';
import { Panel } from '../common/Panel';
import { Row } from '../common/Row';
import { useTextStyles } from '../common/useTextStyles';
import { NoteList } from './NoteList';

function NoteForm({ incidentId }: { incidentId: string }) {
  const t = useText();
  const api = useApi(clusterHealthApiRef);
  const action = useAction();
  const [comment, setComment] = useState('');
  const submit = (event: FormEvent) => {
    event.preventDefault();
    if (action.busy) return;
    action.run(async () => {
      await api.addNote(incidentId, comment);
      setComment('');
    });
  };
  return (
    <>
      <form onSubmit={submit}>
        <Row>
          <Field
            required
            multiline
            label={t('notes.field')}
            placeholder={t('notes.hint')}
            style={{ flex: '1 1 240px', maxWidth: 640 }}
            inputProps={{ maxLength: 2000 }}
            value={comment}
            onChange={setComment}
          />
          <Button type="submit" variant="outlined">
            {t('notes.add')}
          </Button>
        </Row>
      </form>
      {action.failure && (
        <FailureNotice
          failure={action.failure}
          advice={{ forbidden: t('mute.forbidden') }}
        />
      )}
    </>
  );
}

/** What people wrote on an incident. They may add to it after its end, too. */
export function NotesPanel({
  cluster,
  incidentId,
  notes = [],
}: {
  cluster: string;
  incidentId: string;
  notes?: Note[];
}): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const { allowed } = usePermission({
    permission: clusterHealthSilencePermission,
    resourceRef: cluster,
  });
  return (
    <Panel title={t('notes.title')}>
      {notes.length ? (
        <NoteList notes={notes} />
      ) : (
        <p className={text.subtle}>{t('notes.none')}</p>
      )}
      {allowed && <NoteForm key={incidentId} incidentId={incidentId} />}
    </Panel>
  );
}
