import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { Badge } from '../common/Badge';
import { DataTable } from '../common/DataTable';
import { Panel } from '../common/Panel';
import { useTextStyles } from '../common/useTextStyles';

/** What could not be read, failures first. An API that the cluster lacks is no gap. */
export function gapsIn(coverage: Coverage[]): Coverage[] {
  return ['failed', 'forbidden', 'not-collected'].flatMap(state =>
    coverage.filter(each => each.state === state),
  );
}

export function CoveragePanel({
  coverage,
}: {
  coverage: Coverage[];
}): JSX.Element | null {
  const t = useText();
  const text = useTextStyles();
  if (!coverage.length) return null;
  const gaps = gapsIn(coverage).filter(
    each => each.state !== 'not-collected' || each.detail,
  );
  const nameOf = ({ kind, group }: Coverage) =>
    group && coverage.some(each => each.kind === kind && each.group !== group)
      ? `${kind}.${group}`
      : kind;
  const others = coverage.filter(each => !gaps.includes(each));
  return (
    <Panel title={t('coverage.title')}>
      {gaps.length > 0 && (
        <DataTable
          label={t('coverage.gaps')}
          rows={gaps}
          columns={[
            { title: t('columns.kind'), width: 200, cell: nameOf },
            {
              title: t('columns.state'),
              cell: ({ state }) => (
                <Badge
                  tone={state === 'not-collected' ? 'unknown' : 'warning'}
                  label={t(`coverage.states.${state}`)}
                />
              ),
            },
            {
              title: t('columns.message'),
              width: 280,
              cell: row => row.detail,
            },
          ]}
        />
      )}
      {(['read', 'not-collected', 'absent'] as const).map(state => {
        const kinds = others.filter(each => each.state === state).map(nameOf);
        return (
          kinds.length > 0 && (
            <div key={state}>
              <h4 className={text.label}>{t(`coverage.states.${state}`)}</h4>
              <p className={text.plain}>{kinds.join(', ')}</p>
            </div>
          )
        );
      })}
    </Panel>
  );
}
