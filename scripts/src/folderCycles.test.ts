import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { repoRoot } from './repoRoot';

/** For each folder of source, the other folders that its files import. */
function importsByFolder(root) {
  const imports = new Map();
  for (const file of readdirSync(root, { recursive: true })) {
    if (!/\.tsx?$/.test(file) || /\.test\.|__testUtils__/.test(file)) continue;
    const folder = dirname(file);
    const targets = imports.get(folder) ?? new Set();
    const source = readFileSync(join(root, file), 'utf8');
    for (const [, path] of source.matchAll(/(?:from |require\()'(\.[^']*)'/g)) {
      const target = join(folder, path);
      targets.add(
        existsSync(join(root, target, 'index.ts')) ? target : dirname(target),
      );
    }
    targets.delete(folder);
    imports.set(folder, targets);
  }
  return imports;
}

it.each(['packages/engine', 'plugins/cluster-health-backend'])(
  'has no folder of %s in a cycle',
  name => {
    const imports = importsByFolder(join(repoRoot, name, 'src'));
    const inCycles = [...imports].filter(([folder, direct]) => {
      const reached = new Set(direct);
      for (const each of reached)
        imports.get(each)?.forEach(next => reached.add(next));
      return reached.has(folder);
    });
    expect(imports.size).toBeGreaterThan(1);
    expect(inCycles.map(([folder]) => folder)).toEqual([]);
  },
);
