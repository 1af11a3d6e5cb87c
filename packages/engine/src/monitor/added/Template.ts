import { Path } from './declaredFields';
import { Item } from './Matcher';
import { Expression } from './Expression';

/** A text with `{{name}}`, `{{namespace}}` or CEL expressions in double braces. */
export class Template {
  readonly paths: readonly Path[];
  private readonly parts: (
    string | { own: 'name' | 'namespace' } | Expression
  )[];

  /** Throws if an expression is wrong. */
  constructor(source: string) {
    this.parts = source.split(/\{\{(.*?)\}\}/s).map((part, index) => {
      if (index % 2 === 0) return part;
      const own = part.trim();
      return own === 'name' || own === 'namespace'
        ? { own }
        : new Expression(own);
    });
    this.paths = this.parts.flatMap(each =>
      each instanceof Expression ? each.paths : [],
    );
  }

  /** Nothing, if the object lacks a part. */
  fill({ metadata, declared }: Item, now: number): string | undefined {
    const values = this.parts.map(part => {
      if (typeof part === 'string') return part;
      return part instanceof Expression
        ? part.evaluate(declared, now).value
        : (metadata[part.own] ?? '');
    });
    return values.includes(undefined) ? undefined : values.join('');
  }
}
