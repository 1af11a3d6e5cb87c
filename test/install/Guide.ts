import { repoRoot, run } from '@cluster-health/scripts';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

interface Block {
  language: string;
  code: string;
}

/** Carries out docs/install.md as a reader would, one section at a time. */
export class Guide {
  private readonly sections = new Map<string, Block[]>();

  /** @param env - The reader's shell variables. What a block exports is added to them. */
  constructor(readonly env: NodeJS.ProcessEnv) {
    const text = readFileSync(join(repoRoot, 'docs/install.md'), 'utf8');
    let blocks: Block[] = [];
    for (const [, heading, language, code] of text.matchAll(
      /^#+ ([^\n]+)|^```(\w+)\n(.*?)^```$/gms,
    )) {
      if (heading) this.sections.set(heading, (blocks = []));
      else blocks.push({ language, code });
    }
  }

  /** The same guide, for a reader with more variables set. */
  with(env: NodeJS.ProcessEnv): Guide {
    return new Guide({ ...this.env, ...env });
  }

  blocks(heading: string): Block[] {
    const blocks = this.sections.get(heading);
    if (!blocks?.length)
      throw new Error(`docs/install.md has no code under "${heading}".`);
    return blocks;
  }

  async follow(heading: string, cwd: string): Promise<void> {
    console.log(`  ${heading}`);
    for (const { language, code } of this.blocks(heading)) {
      if (language === 'sh') await this.execute(code, cwd);
      else if (language === 'diff') applyDiff(code, cwd);
      else if (language === 'yaml') appendToNamedFile(code, cwd);
      else
        throw new Error(
          `"${heading}" has a ${language} block, which cannot be carried out.`,
        );
    }
  }

  private async execute(code: string, cwd: string): Promise<void> {
    const exported = [...code.matchAll(/^export (\w+)=/gm)].map(
      ([, name]) => name,
    );
    const report = exported.map(name => `printf '\\0%s' "$${name}"`).join('\n');
    const output = await run(['bash', '-euc', code + report], {
      cwd,
      env: this.env,
    });
    const values = output.split('\0').slice(1);
    exported.forEach((name, index) => (this.env[name] = values[index]));
  }
}

/** The first line names the file. What a hunk keeps or removes must occur exactly once. */
function applyDiff(diff: string, cwd: string): void {
  const [header, ...lines] = diff.trimEnd().split('\n');
  const file = join(cwd, header.replace('--- ', ''));
  let text = `\n${readFileSync(file, 'utf8')}`;
  for (const hunk of lines.join('\n').split('\n@@\n')) {
    const side = (marks: RegExp) =>
      `\n${hunk
        .split('\n')
        .filter(line => marks.test(line))
        .map(line => line.slice(1))
        .join('\n')}\n`;
    const parts = text.split(side(/^[ -]/));
    if (parts.length !== 2)
      throw new Error(
        `${file} has ${parts.length - 1} places that fit:\n${hunk}`,
      );
    text = parts.join(side(/^[ +]/));
  }
  writeFileSync(file, text.slice(1));
}

function appendToNamedFile(yaml: string, cwd: string): void {
  const name = /^# (\S+)\n/.exec(yaml)?.[1];
  if (!name) throw new Error(`This block does not name its file:\n${yaml}`);
  appendFileSync(join(cwd, name), `\n${yaml}`);
}
