import { Event, Node } from '../../../model/kinds/core';
import { DEFAULT_TIMINGS, silenceWithin } from '../connection/Timings';
import { Proof } from './Proof';

function listed(kind, { listMs = 0, staleMs = 90_000 } = {}) {
  const silence = silenceWithin(staleMs);
  const proof = new Proof(kind, { ...DEFAULT_TIMINGS, silence });
  proof.listed(Date.now() - listMs);
  return proof;
}

describe('Proof', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it('waits for the bookmark of each minute, and is due well before the data is stale', () => {
    const proof = listed(Node);
    expect(proof.timeoutSeconds).toBeGreaterThanOrEqual(480);
    jest.advanceTimersByTime(63_000);
    expect(proof.due).toBe(false);
    jest.advanceTimersByTime(5000);
    expect(proof.due).toBe(true);
  });

  it('asks for a watch that ends in time, after a slow list or with a short stale limit', () => {
    expect(listed(Node, { listMs: 20_000 }).timeoutSeconds).toBe(47);
    expect(listed(Node, { staleMs: 30_000 }).timeoutSeconds).toBe(15);
  });

  it('lists Events earlier by as long as that takes, but never without a rest', () => {
    expect(listed(Event, { listMs: 10_000 }).remainingMs).toBe(47_500);
    expect(listed(Event, { listMs: 80_000 }).due).toBe(false);
  });

  it('tries a short watch first on a list that has waited too long for one', () => {
    const proof = listed(Node);
    jest.advanceTimersByTime(80_000);
    proof.awaitFirstWatch();
    expect([proof.due, proof.timeoutSeconds]).toEqual([false, 6]);
    jest.advanceTimersByTime(7000);
    expect(proof.due).toBe(true);
  });

  it('leaves few abandoned watches of Events open behind a proxy', () => {
    const { timeoutSeconds, remainingMs } = listed(Event);
    expect((timeoutSeconds * 1000) / remainingMs).toBeLessThan(4);
  });
});
