import { execConfig, runExecPlugin } from './runExecPlugin';

describe('runExecPlugin', () => {
  it('ends a plugin that takes too long', async () => {
    await expect(
      runExecPlugin(execConfig({ command: 'sleep', args: ['60'] }), {}, 100),
    ).rejects.toThrow(/sleep did not finish in time/);
  });
});
