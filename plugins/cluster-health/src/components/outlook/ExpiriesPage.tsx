import { useLiveSearch } from '../../hooks/useLiveQuery';
import { useSettled } from '../../hooks/useSettled';
import { useText } from '../../hooks/useText';
import { useTimeFormat } from '../../hooks/useTimeFormat';
import { useUrlState } from '../../hooks/useUrlState';
import { DAY } from '../../util/durations';
import { Field } from '../common/Field';
import { Loaded } from '../common/Loaded';
import { Notice } from '../common/Notice';
import { Pager } from '../common/Pager';
import { Panel } from '../common/Panel';
import { Row } from '../common/Row';
import { SearchField } from '../common/SearchField';
import { useTextStyles } from '../common/useTextStyles';
import { UnreadableNotice } from '../fleet/UnreadableNotice';
import { ExpiryList } from './ExpiryList';

const PAGE_SIZE = 25;
const HORIZONS_IN_DAYS = [7, 30, 90, 365];

/** The fleet's certificates and credentials, the first to end first. */
export function ExpiriesPage(): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const format = useTimeFormat();
  const url = useUrlState();
  const search = useSettled(url.get('q').trim());
  const withinDays = HORIZONS_IN_DAYS.find(
    each => String(each) === url.get('within'),
  );
  const query = useLiveSearch('getFleetExpiries', {
    search,
    withinDays,
    offset: (url.page - 1) * PAGE_SIZE,
    limit: PAGE_SIZE,
  });
  return (
    <Panel level={2} title={t('pages.expiries')}>
      <p className={text.plain}>{t('expiries.intro')}</p>
      <Row rowGap={14}>
        <SearchField
          url={url}
          label={t('expiries.search')}
          placeholder={t('expiries.searchHint')}
        />
        <Field
          label={t('expiries.within')}
          style={{ minWidth: 130 }}
          value={withinDays ?? ''}
          options={[
            ['', t('common.any')],
            ...HORIZONS_IN_DAYS.map((days): [string, string] => [
              String(days),
              format.duration(days * DAY),
            ]),
          ]}
          onChange={within => url.set({ within })}
        />
      </Row>
      <Loaded query={query}>
        {({ expiries, total, unreadable }) => (
          <>
            <UnreadableNotice view="expiries" unreadable={unreadable} />
            {total ? (
              <Pager items={expiries} size={PAGE_SIZE} total={total} url={url}>
                {page => <ExpiryList expiries={page} />}
              </Pager>
            ) : (
              <Notice
                tone="info"
                title={t(
                  search || withinDays ? 'expiries.noMatch' : 'expiries.none',
                )}
              />
            )}
          </>
        )}
      </Loaded>
      <p className={text.subtle}>{t('expiries.unseen')}</p>
    </Panel>
  );
}
