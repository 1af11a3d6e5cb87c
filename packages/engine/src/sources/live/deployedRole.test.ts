import { loadAll } from 'js-yaml';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { builtIn } from '../../packs';

function grants(file: string): string[] {
  const documents = loadAll(
    readFileSync(resolve(__dirname, '../../../../../deploy', file), 'utf8'),
  );
  return documents
    .flatMap(each => each?.rules ?? [])
    .flatMap(({ apiGroups, resources, nonResourceURLs, verbs }) =>
      (
        nonResourceURLs ??
        apiGroups.flatMap(group => resources.map(each => `${group}/${each}`))
      ).map(target => `${verbs} ${target}`),
    )
    .sort();
}

describe('the shipped roles', () => {
  it('grant reading exactly the kinds that the engine asks for', () => {
    const needed = builtIn.kinds
      .filter(({ read }) => read !== 'file')
      .map(({ group, plural }) => `get,list,watch ${group}/${plural}`);
    expect(grants('rbac.yaml')).toEqual(
      [...needed, 'get /metrics', 'get /readyz'].sort(),
    );
  });

  it('grant only pod logs in the further file', () => {
    expect(grants('rbac-pod-logs.yaml')).toEqual(['get /pods/log']);
  });
});
