import { Identity } from '../contents/Series';
import { Refusal } from './Refusal';

export type Selector = (identity: Identity) => boolean;

function terms(selector: string | null): string[] {
  return selector ? selector.split(/(?<!\\),(?![^(]*\))/) : [];
}

/** `key=value`, `key!=value`, `key in (a,b)`, `key` or `!key`. */
function termOf(
  term: string,
  valueOf: (identity: Identity, key: string) => string | undefined,
): Selector {
  const set = /^(\S+) in \((.*)\)$/.exec(term);
  if (set) {
    const values: (string | undefined)[] = set[2].split(',');
    return identity => values.includes(valueOf(identity, set[1]));
  }
  const match = /^(!?)([\w./-]+)(?:(!=|==?)(.*))?$/.exec(term);
  if (!match)
    throw new Refusal(
      400,
      'BadRequest',
      `unable to parse requirement: ${term}`,
    );
  const [, not, key, operator, escaped] = match;
  if (!operator)
    return identity => (valueOf(identity, key) === undefined) === Boolean(not);
  const value = escaped.replace(/\\(.)/g, '$1');
  return identity => (valueOf(identity, key) === value) === (operator !== '!=');
}

function fieldOf({ name, namespace, fields }: Identity, key: string): string {
  if (key === 'metadata.name') return name;
  return (key === 'metadata.namespace' ? namespace : fields?.[key]) ?? '';
}

/** Which objects a request asks for. */
export function selectorOf(
  query: URLSearchParams,
  namespace?: string,
): Selector {
  const tests = [
    ...terms(query.get('labelSelector')).map(term =>
      termOf(term, ({ labels }, key) => labels?.[key]),
    ),
    ...terms(query.get('fieldSelector')).map(term => termOf(term, fieldOf)),
  ];
  return identity =>
    (!namespace || identity.namespace === namespace) &&
    tests.every(test => test(identity));
}
