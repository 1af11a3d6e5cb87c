import Button from '@material-ui/core/Button';
import LinearProgress from '@material-ui/core/LinearProgress';
import { useState } from 'react';
import { useText } from '../../hooks/useText';
import { Field } from '../common/Field';
import { Panel } from '../common/Panel';
import { Row } from '../common/Row';
import { MONOSPACE, useTextStyles } from '../common/useTextStyles';
import { DropZone } from './DropZone';
import { NotDiagnosed } from './NotDiagnosed';
import { Input, Progress } from './useDiagnosis';

function Running({
  name,
  sent,
  at,
  of,
  onCancel,
}: Extract<Progress, { phase: 'running' }> & { onCancel(): void }) {
  const t = useText();
  const text = useTextStyles();
  const percent = Math.floor(100 * sent);
  const label =
    sent < 1
      ? t('diagnose.sending', { name, percent: String(percent) })
      : t('diagnose.judging', { name });
  return (
    <>
      <LinearProgress
        aria-label={label}
        variant={sent < 1 ? 'determinate' : 'indeterminate'}
        value={percent}
      />
      <Row spread>
        <span className={text.plain}>
          {label}
          {of > 1 &&
            ` ${t('diagnose.place', { at: String(at), of: String(of) })}`}
        </span>
        <Button size="small" variant="outlined" onClick={onCancel}>
          {t('common.cancel')}
        </Button>
      </Row>
    </>
  );
}

/** Takes files or a paste. The paste stays if it is cancelled or refused. */
export function DiagnoseForm({
  progress,
  onSubmit,
  onCancel,
}: {
  progress: Progress;
  onSubmit(inputs: Input[]): void;
  onCancel(): void;
}): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const [pasted, setPasted] = useState('');
  return (
    <Panel level={2} title={t('pages.diagnose')}>
      <p className={text.prose}>{t('diagnose.intro')}</p>
      {progress.phase === 'failed' && (
        <NotDiagnosed outcomes={progress.outcomes} />
      )}
      {progress.phase === 'running' ? (
        <Running {...progress} onCancel={onCancel} />
      ) : (
        <>
          <DropZone
            onFiles={files =>
              onSubmit(files.map(body => ({ name: body.name, body })))
            }
          >
            <Field
              label={t('diagnose.paste')}
              InputProps={{ inputComponent: 'textarea' }}
              inputProps={{
                rows: 10,
                wrap: 'off',
                spellCheck: false,
                style: {
                  height: 'auto',
                  resize: 'vertical',
                  fontFamily: MONOSPACE,
                  fontSize: 13,
                },
              }}
              value={pasted}
              onChange={setPasted}
            />
          </DropZone>
          <Row>
            <Button
              variant="contained"
              color="primary"
              disabled={!pasted.trim()}
              onClick={() =>
                onSubmit([
                  { name: t('diagnose.pastedName'), body: new Blob([pasted]) },
                ])
              }
            >
              {t('diagnose.submit')}
            </Button>
          </Row>
        </>
      )}
    </Panel>
  );
}
