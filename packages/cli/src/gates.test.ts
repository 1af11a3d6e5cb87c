import { exitStatus } from './gates';

it.each([
  ['healthy', 'ready', 0],
  ['warning', 'ready', 1],
  ['unknown', 'ready', 3],
  ['healthy', 'blocked', 2],
  ['warning', 'unknown', 3],
  ['critical', 'unknown', 2],
])('a %s cluster whose gate is %s exits with %i', (status, state, code) => {
  const readiness = { state, blockers: [], unchecked: [] };
  expect(exitStatus([{ status, readiness }], { 'require-ready': true })).toBe(
    code,
  );
});
