import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { judgeExamples } from './__testUtils__/judgeExamples';
import extensionExample from './extensionExample';

describe('the example of a custom check', () => {
  it('raises incidents, with its runbook filled in', async () => {
    const { clusters, read } = await judgeExamples(extensionExample);
    const { status, incidents } = clusters.find(
      each => each.name === 'prod-east',
    );
    expect([status, incidents.length]).toEqual(['warning', 3]);
    const { id, runbook } = incidents.find(
      each => each.cause.name === 'worker-1',
    );
    const { markdown } = await read(`/runbooks/${runbook.id}?incident=${id}`);
    expect(markdown).toContain(
      'kubectl --context prod-east label node worker-1 ',
    );
  });

  it('is the one in the manual', () => {
    const text = path => readFileSync(resolve(__dirname, path), 'utf8');
    expect(text('../../../docs/extending.md')).toContain(
      text('extensionExample.ts'),
    );
  });
});
