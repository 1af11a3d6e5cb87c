import { registerMswTestHooks } from '@backstage/backend-test-utils';
import fc from 'fast-check';
import { setupServer } from 'msw/node';
import { CLUSTERS, FAULTS, OnCallModel } from '../__testUtils__/OnCallModel';

const server = setupServer();
registerMswTestHooks(server);

const oneOf = (...values) => fc.constantFrom(...values);
const cluster = oneOf(...CLUSTERS);
const fault = oneOf(...FAULTS);
const step = (weight, name, ...values) => ({
  weight,
  arbitrary: fc.tuple(fc.constant(name), ...values),
});

const steps = fc.array(
  fc.oneof(
    step(6, 'fault', cluster, fault, oneOf('warning', 'critical')),
    step(6, 'repair', cluster, fault),
    step(3, 'silence', cluster, oneOf(30, 200, 3600)),
    step(2, 'endSilences'),
    step(1, 'acknowledge'),
    step(2, 'restart', oneOf(10, 60, 600), cluster, fault),
    step(1, 'failover'),
    step(2, 'receivers', oneOf('up', 'down', 'mute')),
    step(2, 'tick', oneOf(5, 60, 200)),
    step(1, 'settle'),
  ),
  { maxLength: 60, size: 'max' },
);

it('pages nothing repaired, resolves nothing open, and tells each open fault once', async () => {
  const property = fc.asyncProperty(
    steps,
    oneOf(2, 5),
    async (sequence, digestThreshold) => {
      const model = await OnCallModel.create(server, digestThreshold);
      try {
        for (const [name, ...values] of sequence) await model[name](...values);
        await model.finish();
      } finally {
        jest.restoreAllMocks();
        await model.fleet.db.destroy();
      }
    },
  );
  const { failed, counterexample, errorInstance } = await fc.check(property, {
    // Shrinking takes minutes.
    endOnFailure: true,
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.RUNS ?? 25),
  });
  expect(
    failed && `${errorInstance} after ${JSON.stringify(counterexample)}`,
  ).toBe(false);
}, 600_000);
