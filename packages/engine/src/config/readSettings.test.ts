import { optionsFor } from './optionsFor';
import { readSettings as read } from './readSettings';

describe('readSettings', () => {
  it('needs no config', () => {
    expect(read(undefined)).toMatchObject({
      staleAfterSeconds: 90,
      clusters: [],
    });
  });

  it('takes numbers and flags from environment variables', () => {
    const settings = read({ staleAfterSeconds: '30', podLogs: 'true' });
    expect(settings.staleAfterSeconds).toBe(30);
    expect(optionsFor(settings).podLogs).toBe(true);
  });

  it.each([
    ['staleAfterSeconds', { staleAfterSeconds: 'soon' }],
    ['staleAfter', { staleAfter: 30 }],
    ['platformNamespaces', { platformNamespaces: 'istio-system' }],
    [
      'checks.csr-pending.graceSeconds',
      { checks: { 'csr-pending': { graceSeconds: -1 } } },
    ],
    [
      'checks.csr-pending.severity',
      { checks: { 'csr-pending': { severity: 'high' } } },
    ],
    [
      'checks.csr-pending.runbookUrl',
      { checks: { 'csr-pending': { runbookUrl: 'wiki/page' } } },
    ],
    [
      'checks.csr-pending.runbookUrl',
      { checks: { 'csr-pending': { runbookUrl: 'https://a.test/{{pod}}' } } },
    ],
    ['clusters[0].name', { clusters: [{ title: 'No name' }] }],
    ['clusters[1].name', { clusters: [{ name: 'a' }, { name: 'a' }] }],
    ['clusters[0].owner', { clusters: [{ name: 'a', owner: 'group:' }] }],
    [
      'clusters[0].consoleUrl',
      { clusters: [{ name: 'a', consoleUrl: 'ftp://a.test' }] },
    ],
  ])('names the wrong key clusterHealth.%s', (key, config) => {
    expect(() => read(config)).toThrow(`'clusterHealth.${key}'`);
  });
});
