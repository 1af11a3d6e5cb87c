import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import { ClusterState } from '../../state/ClusterState';
import { kindOf, WATCHED_KINDS } from '../../state/kinds';
import { trim } from '../../state/trim';
import { Input } from './Input';

export async function readInput(
  input: Input,
  now = Date.now(),
): Promise<{ state: ClusterState; now: number }> {
  const state = new ClusterState();
  for (const kind of WATCHED_KINDS)
    state.coverage.set(kind, { kind, state: 'not-collected' });
  const list = JSON.parse(
    await text('path' in input ? createReadStream(input.path) : input.stream),
  );
  for (const item of list.items) {
    const kind = kindOf(item.kind, item.apiVersion);
    if (!kind) continue;
    state.markRead({ kind });
    state.coverage.set(kind, { kind, state: 'read' });
    const object = trim(kind, item);
    if (object) state.put(object);
  }
  return { state, now };
}
