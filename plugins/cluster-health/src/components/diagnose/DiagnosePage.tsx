import { usePermission } from '@backstage/plugin-permission-react';
import { clusterHealthDiagnosePermission } from '@cluster-health/backstage-plugin-cluster-health-common';
import Button from '@material-ui/core/Button';
import LinearProgress from '@material-ui/core/LinearProgress';
import { useState } from 'react';
import { useText } from '../../hooks/useText';
import { FailureNotice } from '../common/FailureNotice';
import { Field } from '../common/Field';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { Row } from '../common/Row';
import { MONOSPACE, useTextStyles } from '../common/useTextStyles';
import { DiagnosisReport } from './DiagnosisReport';
import { DropZone } from './DropZone';
import { Diagnosis } from './useDiagnosis';

function Running({
  name,
  sent,
  onCancel,
}: {
  name: string;
  sent: number;
  onCancel(): void;
}) {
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
        <span className={text.plain}>{label}</span>
        <Button size="small" variant="outlined" onClick={onCancel}>
          {t('common.cancel')}
        </Button>
      </Row>
    </>
  );
}

export function DiagnosePage({
  diagnosis: { progress, start, reset },
}: {
  diagnosis: Diagnosis;
}): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const [pasted, setPasted] = useState('');
  const permission = usePermission({
    permission: clusterHealthDiagnosePermission,
  });

  // If the permission cannot be asked about, the backend still decides.
  if (!permission.loading && !permission.error && !permission.allowed) {
    return (
      <Notice tone="unknown" title={t('failure.forbidden.title')}>
        {t('diagnose.forbidden')}
      </Notice>
    );
  }
  if (progress.phase === 'done')
    return <DiagnosisReport result={progress.result} onReset={reset} />;

  return (
    <Panel level={2} title={t('pages.diagnose')}>
      <p className={text.prose}>{t('diagnose.intro')}</p>
      {progress.phase === 'failed' && (
        <FailureNotice
          failure={progress.failure}
          advice={{
            forbidden: t('diagnose.forbidden'),
            unreachable: t('diagnose.unreachable'),
          }}
        />
      )}
      {progress.phase === 'running' ? (
        <Running name={progress.name} sent={progress.sent} onCancel={reset} />
      ) : (
        <>
          <DropZone onFile={file => start(file, file.name)}>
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
                start(new Blob([pasted]), t('diagnose.pastedName'))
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
