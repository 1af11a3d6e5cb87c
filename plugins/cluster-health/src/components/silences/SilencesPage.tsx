import { useApi } from '@backstage/core-plugin-api';
import Button from '@material-ui/core/Button';
import { useState } from 'react';
import { clusterHealthApiRef } from '../../api/ClusterHealthApi';
import { useAction } from '../../hooks/useAction';
import { useLiveQuery } from '../../hooks/useLiveQuery';
import { useText } from '../../hooks/useText';
import { FailureNotice } from '../common/FailureNotice';
import { Loaded } from '../common/Loaded';
import { Pager } from '../common/Pager';
import { Panel } from '../common/Panel';
import { useTextStyles } from '../common/useTextStyles';
import { NewSilenceDialog } from './NewSilenceDialog';
import { SilenceItem } from './SilenceItem';

const STATES = ['active', 'pending', 'expired'];

export function SilencesPage(): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const api = useApi(clusterHealthApiRef);
  const query = useLiveQuery('getSilences');
  const ending = useAction();
  const [adding, setAdding] = useState(false);
  const mayAdd = query.data?.mayAdd;
  return (
    <Panel
      level={2}
      title={t('pages.silences')}
      aside={
        mayAdd && (
          <Button
            variant="contained"
            color="primary"
            onClick={() => setAdding(true)}
          >
            {t('silences.add')}
          </Button>
        )
      }
    >
      <p className={text.plain}>{t('mute.silence.effect')}</p>
      {ending.failure && (
        <FailureNotice
          failure={ending.failure}
          advice={{
            forbidden: t('mute.forbidden'),
            notFound: t('mute.notFound'),
          }}
        />
      )}
      <Loaded query={query}>
        {({ silences }) =>
          silences.length ? (
            <Pager
              size={25}
              items={STATES.flatMap(state =>
                silences.filter(each => each.state === state),
              )}
            >
              {page => (
                <ul className={text.list}>
                  {page.map(silence => (
                    <SilenceItem key={silence.id} silence={silence}>
                      {silence.mayEnd && (
                        <Button
                          size="small"
                          variant="outlined"
                          disabled={ending.busy}
                          onClick={() =>
                            ending.run(() => api.endSilence(silence.id))
                          }
                        >
                          {t('silences.end')}
                        </Button>
                      )}
                    </SilenceItem>
                  ))}
                </ul>
              )}
            </Pager>
          ) : (
            <p className={text.subtle}>
              {t('silences.empty')} {mayAdd && t('silences.emptyAdvice')}
            </p>
          )
        }
      </Loaded>
      {adding && mayAdd && (
        <NewSilenceDialog choices={mayAdd} onClose={() => setAdding(false)} />
      )}
    </Panel>
  );
}
