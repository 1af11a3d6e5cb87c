import { useLiveQuery } from '../../hooks/useLiveQuery';
import { useText } from '../../hooks/useText';
import { Loaded } from '../common/Loaded';
import { Row } from '../common/Row';
import { Time } from '../common/Time';
import { useTextStyles } from '../common/useTextStyles';
import { RunbookLink } from '../incident/RunbookLink';

interface NamespaceTroubleListProps {
  cluster: string;
  namespace: string;
}

/** One namespace's own troubles. */
export function NamespaceTroubleList({
  cluster,
  namespace,
}: NamespaceTroubleListProps): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const query = useLiveQuery('getNamespaceTroubles', cluster, namespace);
  return (
    <Loaded nested query={query} missing={t('missing.cluster')}>
      {({ troubles, total }) => (
        <>
          <p className={text.subtle} role="status">
            {total
              ? t('tenants.found', {
                  namespace,
                  shown: String(troubles.length),
                  total: String(total),
                })
              : t('tenants.none', { namespace })}
          </p>
          {troubles.map(
            ({ title, explanation, since, runbook, runbookValues }, index) => (
              <div key={index}>
                <Row spread>
                  <strong className={text.plain}>{title}</strong>
                  <Row>
                    <span className={text.subtle}>
                      <Time at={since} />
                    </span>
                    <RunbookLink
                      runbook={runbook}
                      query={Object.fromEntries(
                        Object.entries(runbookValues).map(([name, value]) => [
                          `value.${name}`,
                          value,
                        ]),
                      )}
                    />
                  </Row>
                </Row>
                <p className={text.prose}>{explanation}</p>
              </div>
            ),
          )}
        </>
      )}
    </Loaded>
  );
}
