import {
  ClusterWatch,
  judgeInput,
  Reading,
  watchCluster,
  WatchOptions,
} from '@cluster-health/engine';
import { Readable } from 'node:stream';
import { FoundCluster } from '../discovery/ClusterSource';
import { messageOf } from '../util/messageOf';
import { PushedWatches } from './PushedWatches';

async function judgeExample(
  name: string,
  dump: string,
  options: WatchOptions,
): Promise<Reading> {
  const stream = Readable.from([Buffer.from(dump)]);
  return judgeInput({ name, stream }, options).then(
    ({ verdict, objects }) => ({ verdict, objects, observedAt: Date.now() }),
    error => ({ error: messageOf(error) }),
  );
}

/** Starts reading a cluster by whatever access there is to it. */
export function openWatch(
  { name, access }: FoundCluster,
  options: WatchOptions,
  onReading: (reading: Reading) => void,
  pushed: PushedWatches,
): ClusterWatch {
  if (access.type === 'push') return pushed.open(name, options, onReading);
  if (access.type === 'live')
    return watchCluster(access.connection, options, onReading);
  if (access.type === 'none') onReading({ error: access.reason });
  else judgeExample(name, access.dump, options).then(onReading);
  return { currentAt: Date.now, stop() {} };
}
