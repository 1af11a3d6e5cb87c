import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isRecord } from '../core/shape';
import { readText } from './encoding';
import { loadYaml } from './loadYaml';

/** An item of a list whose value is not known here. It passes for a URL, and matches no name. */
const STAND_IN = 'https://unset.invalid';

function load(file: string): unknown {
  try {
    return loadYaml(readText(file, 'It'));
  } catch (error) {
    // A YAML error goes on to quote the file, which may hold tokens.
    throw new Error(`${file}: ${(error as Error).message.split('\n')[0]}`);
  }
}

/**
 * One key of an app-config.yaml, with `${NAME}`, `$env`, `$file` and `$include` resolved as Backstage
 * does. A value from a variable or a file that this machine lacks is left out, and named in `unset`.
 */
export function loadAppConfig(
  file: string,
  key: string,
  unset: Set<string>,
): unknown {
  const lacking = (name: string) => void unset.add(name);
  const variable = (name: string) => process.env[name] ?? lacking(name);

  function substitute(text: string): string | undefined {
    const parts = text.split(/(\$?\$\{[^{}]*\})/).map((part, index) => {
      if (index % 2 === 0) return part;
      if (part.startsWith('$$')) return part.slice(1);
      const [name, fallback] = part
        .slice(2, -1)
        .split(/:-(.*)/s)
        .map(each => each.trim());
      return fallback === undefined
        ? variable(name)
        : process.env[name] || fallback;
    });
    return parts.includes(undefined) ? undefined : parts.join('');
  }

  function expand(value: unknown, within: readonly string[]): unknown {
    if (typeof value === 'string') return substitute(value);
    if (Array.isArray(value))
      return value.map(each => expand(each, within) ?? STAND_IN);
    if (!isRecord(value)) return value;
    const { $env, $file, $include } = value;
    if (typeof $env === 'string') return variable($env);
    const reference = $file ?? $include;
    if (typeof reference !== 'string')
      return Object.fromEntries(
        Object.entries(value)
          .map(([name, each]) => [name, expand(each, within)])
          .filter(([, each]) => each !== undefined),
      );
    const [name, path] = substitute(reference)?.split('#') ?? [];
    if (!name) return undefined;
    const target = resolve(dirname(within[0]), name);
    if ($file)
      return existsSync(target) ? readText(target).trimEnd() : lacking(name);
    if (within.length > 16) throw new Error(`${target} includes itself`);
    const part = (path?.split('.') ?? []).reduce(
      (each, step) => Object(each)[step],
      load(target),
    );
    return expand(part, [target, ...within]);
  }

  return expand(Object(load(file))[key], [file]);
}
