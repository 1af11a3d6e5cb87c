import { loadAll } from 'js-yaml';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { builtIn } from '../../packs';

const DEPLOY = resolve(__dirname, '../../../../../deploy');

function grants(file: string): string[] {
  const documents = loadAll(readFileSync(resolve(DEPLOY, file), 'utf8'));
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

  it('grant the same in the chart', () => {
    expect(grants('chart/rules.yaml')).toEqual(grants('rbac.yaml'));
  });

  it('grant nothing more when the whole folder is synced', () => {
    const files = readdirSync(DEPLOY).filter(name => name.endsWith('.yaml'));
    expect(files.flatMap(grants)).toEqual(grants('rbac.yaml'));
    const [{ resources }] = loadAll(
      readFileSync(resolve(DEPLOY, 'Kustomization'), 'utf8'),
    );
    expect(resources.sort()).toEqual(files.sort());
  });

  it('grant only pod logs in the further file', () => {
    expect(grants('../examples/rbac-pod-logs.yaml')).toEqual(['get /pods/log']);
  });
});
