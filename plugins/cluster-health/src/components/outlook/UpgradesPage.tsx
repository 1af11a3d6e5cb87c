import { Link } from '@backstage/core-components';
import type { FleetUpgrades } from '@cluster-health/backstage-plugin-cluster-health-common';
import ToggleButton from '@material-ui/lab/ToggleButton';
import { useLinks } from '../../hooks/useLinks';
import { useLiveSearch } from '../../hooks/useLiveQuery';
import { useSettled } from '../../hooks/useSettled';
import { useText } from '../../hooks/useText';
import { useUrlState } from '../../hooks/useUrlState';
import { shortEntityName } from '../../util/names';
import { ClusterFlags } from '../cluster/ClusterFlags';
import { FactsLine } from '../cluster/FactsLine';
import { Loaded } from '../common/Loaded';
import { Notice } from '../common/Notice';
import { Pager } from '../common/Pager';
import { Row } from '../common/Row';
import { SearchField } from '../common/SearchField';
import { ToneIcon } from '../common/ToneIcon';
import { useTextStyles } from '../common/useTextStyles';
import { useToggleStyles } from '../common/useToggleStyles';
import { READINESS_STATES, READINESS_TONES } from './readiness';
import { UpgradePanel } from './UpgradePanel';

const PAGE_SIZE = 20;

function ClusterUpgrade({
  cluster,
  outdated,
}: {
  cluster: FleetUpgrades['clusters'][number];
  outdated: boolean;
}) {
  const t = useText();
  const text = useTextStyles();
  const links = useLinks();
  const { name, title = name, environment, owner, facts, upgrade } = cluster;
  const stale = cluster.stale || outdated;
  const context = [environment, owner && shortEntityName(owner)].filter(
    Boolean,
  );
  return (
    <UpgradePanel
      upgrade={upgrade}
      stale={stale}
      title={<Link to={links.cluster(name)}>{title}</Link>}
    >
      <Row gap={16} rowGap={4}>
        {upgrade.target && (
          <strong>{t('upgrades.next', { target: upgrade.target })}</strong>
        )}
        <FactsLine facts={facts} />
        {context.length > 0 && (
          <p className={text.subtle}>{context.join(' · ')}</p>
        )}
        <ClusterFlags flags={{ ...cluster, stale }} />
      </Row>
    </UpgradePanel>
  );
}

/** Which clusters can go to their next minor version now, and what holds the others back. */
export function UpgradesPage(): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const toggle = useToggleStyles();
  const url = useUrlState();
  const state = READINESS_STATES.find(each => each === url.get('state'));
  const query = useLiveSearch('getFleetUpgrades', {
    search: useSettled(url.get('q').trim()),
    state,
    offset: (url.page - 1) * PAGE_SIZE,
    limit: PAGE_SIZE,
  });
  const known = query.data?.counts;
  const counts =
    known && query.outdated
      ? { ...known, ready: 0, unknown: known.unknown + known.ready }
      : known;
  return (
    <>
      <div>
        <h2 className={text.title}>{t('pages.upgrades')}</h2>
        <p className={text.plain}>{t('upgrades.intro')}</p>
      </div>
      <Row rowGap={14}>
        {READINESS_STATES.map(each => (
          <ToggleButton
            key={each}
            classes={toggle}
            value={each}
            selected={each === state}
            onClick={() => url.set({ state: each === state ? '' : each })}
          >
            <ToneIcon tone={READINESS_TONES[each]} />
            <strong>{counts?.[each]}</strong> {t(`upgrades.states.${each}`)}
          </ToggleButton>
        ))}
        <SearchField
          url={url}
          label={t('fleet.search')}
          placeholder={t('upgrades.searchHint')}
        />
      </Row>
      <Loaded query={query}>
        {({ clusters, total }, outdated) =>
          total ? (
            <Pager items={clusters} size={PAGE_SIZE} total={total} url={url}>
              {page =>
                page.map(each => (
                  <ClusterUpgrade
                    key={each.name}
                    cluster={each}
                    outdated={outdated}
                  />
                ))
              }
            </Pager>
          ) : (
            <Notice tone="info" title={t('fleet.noMatch')} />
          )
        }
      </Loaded>
    </>
  );
}
