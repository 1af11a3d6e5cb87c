import { usePermission } from '@backstage/plugin-permission-react';
import { clusterHealthDiagnosePermission } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { Notice } from '../common/Notice';
import { DiagnoseForm } from './DiagnoseForm';
import { DiagnosisReport } from './DiagnosisReport';
import { Diagnosis } from './useDiagnosis';

export function DiagnosePage({
  diagnosis: { progress, start, reset },
}: {
  diagnosis: Diagnosis;
}): JSX.Element | null {
  const t = useText();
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
  if (!progress) return null;
  return progress.phase === 'done' ? (
    <DiagnosisReport {...progress} onReset={reset} />
  ) : (
    <DiagnoseForm progress={progress} onSubmit={start} onCancel={reset} />
  );
}
