import { useText } from '../../hooks/useText';
import { mebibytes } from '../../util/mebibytes';
import { FailureNotice } from '../common/FailureNotice';
import { Notice } from '../common/Notice';
import { Outcome } from './keptReport';

/** Names each input that got no diagnosis, and says why. */
export function NotDiagnosed({
  outcomes,
}: {
  outcomes: Outcome[];
}): JSX.Element {
  const t = useText();
  return (
    <>
      {outcomes.map(({ name, ...outcome }, index) => {
        if ('result' in outcome) return null;
        const title = t('diagnose.notDiagnosed', { name });
        return 'failure' in outcome ? (
          <FailureNotice
            key={index}
            title={title}
            failure={outcome.failure}
            advice={{
              forbidden: t('diagnose.forbidden'),
              refused: '',
              unreachable: t('diagnose.unreachable'),
            }}
          />
        ) : (
          <Notice key={index} alert tone="warning" title={title}>
            {t('diagnose.tooLarge', { limit: mebibytes(outcome.maxBytes) })}
          </Notice>
        );
      })}
    </>
  );
}
