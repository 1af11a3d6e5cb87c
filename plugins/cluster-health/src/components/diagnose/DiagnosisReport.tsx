import type { UploadDiagnosis } from '@cluster-health/backstage-plugin-cluster-health-common';
import Button from '@material-ui/core/Button';
import { useText } from '../../hooks/useText';
import { ClusterHeader } from '../cluster/ClusterHeader';
import { CoveragePanel } from '../cluster/CoveragePanel';
import { CopyButton } from '../common/CopyButton';
import { DatedList } from '../common/DatedList';
import { Panel } from '../common/Panel';
import { IncidentPanel } from '../incident/IncidentPanel';

export function DiagnosisReport({
  result: { cluster, markdown },
  onReset,
}: {
  result: UploadDiagnosis;
  onReset(): void;
}): JSX.Element {
  const t = useText();
  return (
    <>
      <ClusterHeader cluster={cluster}>
        <CopyButton text={markdown} label={t('diagnose.copy')} />
        <Button size="small" variant="outlined" onClick={onReset}>
          {t('diagnose.again')}
        </Button>
      </ClusterHeader>
      {cluster.incidents.map(incident => (
        <IncidentPanel key={incident.id} place="upload" incident={incident} />
      ))}
      {cluster.activity.length > 0 && (
        <Panel title={t('timeline.activity')}>
          <DatedList items={cluster.activity}>{each => each.text}</DatedList>
        </Panel>
      )}
      <CoveragePanel coverage={cluster.coverage} />
    </>
  );
}
