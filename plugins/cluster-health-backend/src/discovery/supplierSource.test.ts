import { supplierSource } from './supplierSource';

describe('supplierSource', () => {
  afterEach(() => jest.useRealTimers());

  it('gives up on a call that hangs, so that the supplier is asked again', async () => {
    jest.useFakeTimers();
    const listing = supplierSource({
      id: 'inventory',
      getClusters: () => new Promise(() => {}),
    }).list();
    jest.advanceTimersByTime(60_000);
    await expect(listing).rejects.toThrow('No answer in 60 s');
  });

  it('gives a running watch the latest token, but never that of another address', async () => {
    const at = (url, token) => ({
      name: 'a',
      access: { type: 'server', url, getToken: async () => token },
    });
    let clusters = [at('https://one.test', 'one')];
    const source = supplierSource({ getClusters: async () => clusters });
    const [{ access }] = await source.list();
    const tokenAfter = async (...listed) => {
      clusters = listed;
      await source.list();
      return (await access.connection.credentials()).token;
    };
    const other = at('https://two.test', 'two');

    expect(await tokenAfter(at('https://one.test', 'new'), other)).toBe('new');
    expect(await tokenAfter(other)).toBe('one');
  });
});
