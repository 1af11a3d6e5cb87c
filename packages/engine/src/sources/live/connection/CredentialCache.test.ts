import { CredentialCache } from './CredentialCache';
import { DEFAULT_TIMINGS } from './Timings';

function cacheOf(credentials) {
  return new CredentialCache(
    { server: 'https://unused', credentials },
    DEFAULT_TIMINGS,
  );
}

describe('CredentialCache', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it('asks once for many requests, and again shortly before the end', async () => {
    let issued = 0;
    const cache = cacheOf(async () => ({
      token: `token-${++issued}`,
      expiresAt: Date.now() + 600_000,
    }));
    await Promise.all([cache.get(), cache.get()]);
    jest.advanceTimersByTime(500_000);
    expect((await cache.get()).token).toBe('token-1');
    jest.advanceTimersByTime(80_000);
    expect((await cache.get()).token).toBe('token-2');
  });

  it('replaces refused credentials, but not in a tight loop', async () => {
    let issued = 0;
    const cache = cacheOf(async () => ({ token: `token-${++issued}` }));
    const first = await cache.get();
    expect(await cache.replace(first)).toBe(false);
    jest.advanceTimersByTime(5000);
    expect(
      await Promise.all([cache.replace(first), cache.replace(first)]),
    ).toEqual([true, true]);
    expect(issued).toBe(2);
  });

  it('gives up on a source that hangs, and tries it again later', async () => {
    const cache = cacheOf(
      jest
        .fn()
        .mockReturnValueOnce(new Promise(() => {}))
        .mockResolvedValue({ token: 'late' }),
    );
    const outcome = cache.get().catch(error => error.message);
    await jest.advanceTimersByTimeAsync(65_000);
    expect(await outcome).toMatch(/did not come in time/);
    expect((await cache.get()).token).toBe('late');
  });

  it('masks what it has handed out', async () => {
    const cache = cacheOf(async () => ({
      token: 'hunter2\n',
      headers: { 'X-Auth': 'Basic c2VzYW1l' },
    }));
    await cache.get();
    expect(cache.redact('got hunter2 and c2VzYW1l')).toBe(
      'got [masked] and [masked]',
    );
  });
});
