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
});
