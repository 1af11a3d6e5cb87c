import { setImmediate } from 'node:timers/promises';
import { ClusterRecorder } from './ClusterRecorder';
import { openWatch } from './openWatch';

jest.mock('./openWatch');

describe('ClusterRecorder', () => {
  it('ends its start when it is stopped before the cluster has answered', async () => {
    const watch = { currentAt: () => 0, stop: jest.fn() };
    openWatch.mockReturnValue(watch);
    const store = {
      openDiagnoses: async () => [],
      deprecatedApis: async () => [],
    };
    const recorder = new ClusterRecorder({ cluster: 'silent' }, { store });
    const ended = jest.fn();

    recorder.start({ name: 'silent' }, {}).then(ended);
    await setImmediate();
    expect(ended).not.toHaveBeenCalled();

    await recorder.stop();
    await setImmediate();
    expect(watch.stop).toHaveBeenCalled();
    expect(ended).toHaveBeenCalled();
  });
});
