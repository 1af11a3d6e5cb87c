import type { LoadOptions, State, YAMLException } from 'js-yaml';
import { clip } from '../../../core/prose';
import { loadYaml } from '../../loadYaml';
import { InputError, TruncatedError } from '../input/InputError';
import { LIMITS } from '../input/limits';

export const ANCHOR_OR_ALIAS = /[\s[,][&*][\w-]/;
/** troubleshoot.sh writes this bare, where YAML takes it for an alias. */
const REDACTION = /([:-] )\*\*\*HIDDEN\*\*\*/g;

/** Parses the pieces of one file, whose aliases may refer to earlier pieces. */
export class YamlParser {
  private anchors: object = Object.create(null);
  private anchoredLength = 0;
  private valuesLeft = LIMITS.aliasedValues;

  parse(raw: string, firstLine: number): unknown {
    const text = raw.replace(REDACTION, '$1HIDDEN');
    const hasAliases = ANCHOR_OR_ALIAS.test(text);
    const listener = hasAliases ? this.shareAnchors(text.length) : undefined;
    const options = { maxDepth: LIMITS.nesting, listener };
    let value: unknown;
    try {
      value = loadYaml(text, options);
    } catch (error) {
      const { reason = 'unreadable', mark } = error as YAMLException;
      throw new TruncatedError(
        `is truncated or not valid YAML at line ${firstLine + (mark?.line ?? 0)} (${clip(reason, 100)})`,
      );
    }
    if (hasAliases) this.limitExpansion(value, text.length);
    return value;
  }

  private shareAnchors(length: number): LoadOptions['listener'] {
    this.anchoredLength += length;
    if (this.anchoredLength > LIMITS.objectBytes) {
      this.anchors = Object.create(null);
      this.anchoredLength = length;
    }
    return (_, state: State & { anchorMap?: object }) => {
      state.anchorMap = this.anchors;
    };
  }

  /** An alias costs nothing to parse, but whoever walks the result pays for every use. */
  private limitExpansion(root: unknown, length: number): void {
    // Without aliases, a text has fewer values than characters.
    let left = this.valuesLeft + length;
    const stack = [root];
    while (stack.length) {
      const value = stack.pop();
      if (typeof value !== 'object' || value === null) continue;
      for (const child of Object.values(value)) {
        if (--left < 0) {
          throw new InputError(
            `has YAML aliases that expand to more than ${LIMITS.aliasedValues.toLocaleString('en')} values, which is the limit`,
          );
        }
        stack.push(child);
      }
    }
    this.valuesLeft = Math.min(left, this.valuesLeft);
  }
}
