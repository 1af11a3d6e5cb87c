import { useSettled } from '../../hooks/useSettled';
import { useText } from '../../hooks/useText';
import { useUrlState } from '../../hooks/useUrlState';
import { Panel } from '../common/Panel';
import { Row } from '../common/Row';
import { SearchField } from '../common/SearchField';
import { NamespaceTroubleList } from './NamespaceTroubleList';

/** Finds one namespace's troubles, where there are too many to list as incidents. */
export function NamespaceLookUp({ cluster }: { cluster: string }): JSX.Element {
  const t = useText();
  const url = useUrlState('tenant.');
  const namespace = useSettled(url.get('namespace').trim().toLowerCase());
  return (
    <Panel title={t('tenants.title')}>
      <Row>
        <SearchField
          url={url}
          parameter="namespace"
          label={t('tenants.namespace')}
        />
      </Row>
      {/\w/.test(namespace) && (
        <NamespaceTroubleList cluster={cluster} namespace={namespace} />
      )}
    </Panel>
  );
}
