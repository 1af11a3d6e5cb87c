import { useApi } from '@backstage/core-plugin-api';
import { useId, useState } from 'react';
import useAsync from 'react-use/esm/useAsync';
import { clusterHealthApiRef } from '../../api/ClusterHealthApi';
import { useText } from '../../hooks/useText';
import { Field } from '../common/Field';
import { useTextStyles } from '../common/useTextStyles';
import { MuteDialog } from './MuteDialog';

const MATCHERS = ['cluster', 'check', 'namespace'] as const;

/** A silence by cluster, check and namespace, such as a maintenance window. */
export function NewSilenceDialog({
  onClose,
}: {
  onClose(): void;
}): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const api = useApi(clusterHealthApiRef);
  const id = useId();
  const [typed, setTyped] = useState({ cluster: '', check: '', namespace: '' });
  const [start, setStart] = useState('');
  // Only suggestions: the form works without them.
  const suggestions = {
    cluster: useAsync(() => api.getFleet(), [api]).value?.clusters.map(
      each => each.name,
    ),
    check: useAsync(() => api.getRunbooks(), [api]).value?.runbooks.map(
      each => each.id,
    ),
    namespace: [],
  };
  const matchers = MATCHERS.map(name => [name, typed[name].trim()]).filter(
    ([, value]) => value,
  );
  const from = start ? new Date(start) : undefined;

  return (
    <MuteDialog
      kind="silence"
      from={from}
      incomplete={!matchers.length}
      onClose={onClose}
      onSubmit={request =>
        api.addSilence({
          ...request,
          matchers: Object.fromEntries(matchers),
          from: from?.toISOString(),
        })
      }
    >
      <p className={text.subtle}>{t('silences.matcherAdvice')}</p>
      {MATCHERS.map(name => (
        <div key={name}>
          <Field
            fullWidth
            label={t(`silences.matchers.${name}`)}
            placeholder={t('common.any')}
            inputProps={{ list: `${id}${name}` }}
            value={typed[name]}
            onChange={value => setTyped({ ...typed, [name]: value })}
          />
          <datalist id={`${id}${name}`}>
            {suggestions[name]?.map(value => (
              <option key={value} value={value} />
            ))}
          </datalist>
        </div>
      ))}
      <Field
        type="datetime-local"
        label={t('silences.starts')}
        helperText={t('silences.startsAdvice')}
        value={start}
        onChange={setStart}
      />
    </MuteDialog>
  );
}
