import { diagnosis } from '../__testUtils__/verdicts';
import { isAnyUnreadable, witnessesOf } from './witnesses';

const node = { kind: 'Node', state: 'read' };
const isHeld = (check, later) =>
  isAnyUnreadable(
    witnessesOf(diagnosis('a', { check }), [
      node,
      { kind: '/metrics', state: 'read' },
    ]),
    later,
  );

it("holds open only a probe's own incidents when it is out of reach", () => {
  const later = [node, { kind: '/metrics', state: 'forbidden' }];
  expect(isHeld('webhook-failure-rate', later)).toBe(true);
  expect(isHeld('csr-pending', later)).toBe(false);
});

it('does not take a custom resource for the core kind of its name', () => {
  const custom = { kind: 'Node', group: 'longhorn.io', state: 'forbidden' };
  expect(isHeld('node-not-ready', [node, custom])).toBe(false);
  expect(isHeld('node-not-ready', [{ ...node, state: 'failed' }])).toBe(true);
});
