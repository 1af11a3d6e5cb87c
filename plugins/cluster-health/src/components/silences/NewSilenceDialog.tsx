import { useApi } from '@backstage/core-plugin-api';
import type { SilenceList } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useId, useState } from 'react';
import { clusterHealthApiRef } from '../../api/ClusterHealthApi';
import { useText } from '../../hooks/useText';
import { Field } from '../common/Field';
import { useTextStyles } from '../common/useTextStyles';
import { MuteDialog } from './MuteDialog';

const MATCHERS = ['cluster', 'check', 'namespace'] as const;
const NAMESPACE = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;

type Choices = NonNullable<SilenceList['mayAdd']>;

/** The clusters that `typed` stands for: by name, or by the title on the card. */
function clustersCalled(typed: string, { clusters }: Choices): string[] {
  const named = clusters.filter(each => each.name === typed);
  const titled = clusters.filter(
    each => (each.title ?? each.name).toLowerCase() === typed.toLowerCase(),
  );
  return (named.length ? named : titled).map(each => each.name);
}

/** A silence by cluster, check and namespace, such as a maintenance window. */
export function NewSilenceDialog({
  choices,
  onClose,
}: {
  choices: Choices;
  onClose(): void;
}): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const api = useApi(clusterHealthApiRef);
  const id = useId();
  const [typed, setTyped] = useState({ cluster: '', check: '', namespace: '' });
  const [start, setStart] = useState('');
  const [cluster, check, namespace] = MATCHERS.map(name => typed[name].trim());
  const called = cluster ? clustersCalled(cluster, choices) : [];
  const suggestions = {
    cluster: [
      ...new Set(choices.clusters.map(each => each.title ?? each.name)),
    ],
    check: choices.checks,
    namespace: [],
  };
  const faults = {
    cluster:
      called.length > 1
        ? t('silences.faults.clusters', { names: called.join(', ') })
        : cluster && !called.length && t('silences.faults.cluster'),
    check:
      check && !choices.checks.includes(check) && t('silences.faults.check'),
    namespace:
      namespace && !NAMESPACE.test(namespace) && t('silences.faults.namespace'),
  };
  const from = start ? new Date(start) : undefined;

  return (
    <MuteDialog
      kind="silence"
      subject="new"
      from={from}
      incomplete={!(cluster || (choices.everywhere && (check || namespace)))}
      faulty={Object.values(faults).some(Boolean)}
      onClose={onClose}
      onSubmit={request =>
        api.addSilence({
          ...request,
          matchers: {
            cluster: called[0],
            check: check || undefined,
            namespace: namespace || undefined,
          },
          from: from?.toISOString(),
        })
      }
    >
      {tried => (
        <>
          <p className={text.subtle}>
            {choices.everywhere
              ? t('silences.matcherAdvice')
              : t('silences.clusterAdvice')}
          </p>
          {MATCHERS.map(name => {
            const required = name === 'cluster' && !choices.everywhere;
            const fault = tried && faults[name];
            return (
              <div key={name}>
                <Field
                  fullWidth
                  required={required}
                  label={t(`silences.matchers.${name}`)}
                  placeholder={required ? undefined : t('common.any')}
                  inputProps={{ list: `${id}${name}` }}
                  error={Boolean(fault)}
                  helperText={fault}
                  value={typed[name]}
                  onChange={value => setTyped({ ...typed, [name]: value })}
                />
                <datalist id={`${id}${name}`}>
                  {suggestions[name].map(value => (
                    <option key={value} value={value} />
                  ))}
                </datalist>
              </div>
            );
          })}
          <Field
            type="datetime-local"
            label={t('silences.starts')}
            helperText={t('silences.startsAdvice')}
            value={start}
            onChange={setStart}
          />
        </>
      )}
    </MuteDialog>
  );
}
