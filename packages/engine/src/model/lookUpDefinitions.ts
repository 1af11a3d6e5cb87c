import { ClusterView } from '../core/ClusterView';
import { distinct } from '../core/collections';
import { pluralOf } from '../core/Kind';
import { CustomResourceDefinition } from './kinds/apiServer';
import { mentionedIn } from './mentionedIn';

const LIMIT = 10;

/** Errors name `Kind.group`, and a CRD's name is `plural.group`. */
export function likelyDefinition(alias: string): string {
  const [kind, ...group] = alias.split('.');
  return [pluralOf(kind), ...group].join('.');
}

/** One failed conversion raises nothing, but is reason to read the CRD and look at its backend. */
export function lookUpDefinitions(
  state: ClusterView,
  errors: readonly { message?: string }[],
): void {
  const aliases = errors
    .filter(({ message }) => message?.includes('conversion webhook'))
    .flatMap(({ message }) => mentionedIn(state, message))
    .filter(({ kind }) => kind === 'ConversionWebhook')
    .map(({ name }) => name);
  for (const alias of distinct(aliases).slice(0, LIMIT))
    state.get(CustomResourceDefinition, likelyDefinition(alias));
}
