import { useApi } from '@backstage/core-plugin-api';
import type { IncidentHistory } from '@cluster-health/backstage-plugin-cluster-health-common';
import Button from '@material-ui/core/Button';
import { clusterHealthApiRef, IncidentQuery } from '../../api/ClusterHealthApi';
import { useAction } from '../../hooks/useAction';
import { useText } from '../../hooks/useText';
import { uniqueBy } from '../../util/uniqueBy';
import { FailureNotice } from '../common/FailureNotice';
import { toCsv } from './toCsv';

const LARGEST_PAGE = 1000;

function download(name: string, csv: string): void {
  // Without the mark, Excel does not read the file as UTF-8.
  const href = URL.createObjectURL(
    new Blob(['\ufeff', csv], { type: 'text/csv' }),
  );
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Saves every incident that fits `query`, not only the page that is shown. */
export function ExportButton({ query }: { query: IncidentQuery }): JSX.Element {
  const t = useText();
  const api = useApi(clusterHealthApiRef);
  const action = useAction();

  async function save(): Promise<void> {
    const all: IncidentHistory['incidents'] = [];
    let page: IncidentHistory;
    do {
      page = await api.getIncidents({
        ...query,
        offset: all.length,
        limit: LARGEST_PAGE,
      });
      all.push(...page.incidents);
    } while (page.incidents.length && all.length < page.total);
    // An incident that opens meanwhile pushes another onto the next page as well.
    download('incidents.csv', toCsv(uniqueBy(all, each => each.id)));
  }

  return (
    <>
      <Button
        variant="outlined"
        aria-busy={action.busy}
        onClick={() => action.busy || action.run(save)}
      >
        {t('history.export')}
      </Button>
      {action.failure && <FailureNotice failure={action.failure} />}
    </>
  );
}
