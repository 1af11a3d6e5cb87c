import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path';
import { repoRoot } from './repoRoot';

const proseOf = page =>
  readFileSync(join(repoRoot, page), 'utf8').replace(/```[^]*?```/g, '');
const anchorsOf = page =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
const linksOf = page =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(
    ([, path, anchor]) => ({
      file: path ? normalize(join(dirname(page), path)) : page,
      anchor,
    }),
  );

const names = readdirSync(join(repoRoot, 'docs')).filter(name =>
  name.endsWith('.md'),
);
const manual = names.map(name => `docs/${name}`);

it.each([...manual, 'README.md', 'CHANGELOG.md', 'CONTRIBUTING.md'])(
  '%s links to files and headings that exist',
  page => {
    const broken = linksOf(page).filter(
      ({ file, anchor }) =>
        !existsSync(join(repoRoot, file)) ||
        (anchor && !anchorsOf(file).includes(anchor)),
    );
    expect(broken).toEqual([]);
  },
);

it('keeps the links of docs/ within it, since TechDocs has nothing else', () => {
  expect(
    manual.flatMap(linksOf).filter(({ file }) => !file.startsWith('docs/')),
  ).toEqual([]);
});

it('has every page in the navigation of TechDocs', () => {
  const config = readFileSync(join(repoRoot, 'mkdocs.yml'), 'utf8');
  expect(config.match(/[\w-]+\.md$/gm).sort()).toEqual(names.sort());
});
