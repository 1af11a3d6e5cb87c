import { Content } from '@backstage/core-components';
import { Route, Routes } from 'react-router-dom';
import { useText } from '../hooks/useText';
import { ClusterPage } from './cluster/ClusterPage';
import { Notice } from './common/Notice';
import { Stack } from './common/Stack';
import { DiagnosePage } from './diagnose/DiagnosePage';
import { useDiagnosis } from './diagnose/useDiagnosis';
import { FaultsPage } from './fleet/FaultsPage';
import { FleetPage } from './fleet/FleetPage';
import { OperatorsPage } from './fleet/OperatorsPage';
import { KeepFocus } from './focus/KeepFocus';
import { HistoryPage } from './history/HistoryPage';
import { IncidentPage } from './incident/IncidentPage';
import { Navigation } from './Navigation';
import { ExpiriesPage } from './outlook/ExpiriesPage';
import { UpgradesPage } from './outlook/UpgradesPage';
import { RunbookListPage } from './runbook/RunbookListPage';
import { RunbookPage } from './runbook/RunbookPage';
import { SilencesPage } from './silences/SilencesPage';

export function Router(): JSX.Element {
  const t = useText();
  // Held above the routes: an upload goes on while other pages are looked at.
  const diagnosis = useDiagnosis();
  return (
    <Content>
      <KeepFocus>
        {' '}
        <Stack>
          <Navigation />
          <Routes>
            <Route index element={<FleetPage />} />
            <Route path="faults" element={<FaultsPage />} />
            <Route path="history" element={<HistoryPage />} />
            <Route path="operators" element={<OperatorsPage />} />
            <Route path="upgrades" element={<UpgradesPage />} />
            <Route path="expiries" element={<ExpiriesPage />} />
            <Route path="silences" element={<SilencesPage />} />
            <Route
              path="diagnose"
              element={<DiagnosePage diagnosis={diagnosis} />}
            />
            <Route path="clusters/:name" element={<ClusterPage />} />
            <Route path="incidents/:id" element={<IncidentPage />} />
            <Route path="runbooks" element={<RunbookListPage />} />
            <Route path="runbooks/:id" element={<RunbookPage />} />
            <Route
              path="*"
              element={
                <Notice tone="unknown" title={t('failure.notFound.title')}>
                  {t('missing.page')}
                </Notice>
              }
            />
          </Routes>
        </Stack>
      </KeepFocus>
    </Content>
  );
}
