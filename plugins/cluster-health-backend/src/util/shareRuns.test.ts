import { shareRuns } from './shareRuns';

describe('shareRuns', () => {
  it('shares a run among those who wait, but never one that has begun', async () => {
    let runs = 0;
    let late;
    const read = shareRuns(async () => {
      if (++runs === 1) late = [read(), read()];
      return runs;
    });
    expect(await Promise.all([read(), read()])).toEqual([1, 1]);
    expect(await Promise.all(late)).toEqual([2, 2]);
  });

  it('runs again after a failure', async () => {
    const read = shareRuns(
      jest.fn().mockRejectedValueOnce(new Error('Away')).mockResolvedValue(1),
    );
    await expect(read()).rejects.toThrow('Away');
    await expect(read()).resolves.toBe(1);
  });
});
