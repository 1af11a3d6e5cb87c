import { resolvePackagePath } from '@backstage/backend-plugin-api';
import { Entity } from '@backstage/catalog-model';
import { readFileSync } from 'node:fs';
import { parseAllDocuments } from 'yaml';

export function readExample(path: string): string {
  return readFileSync(
    resolvePackagePath('backend', '../../examples', path),
    'utf8',
  );
}

export function readExampleEntities(path: string): Entity[] {
  return parseAllDocuments(readExample(path)).map(document => document.toJS());
}
