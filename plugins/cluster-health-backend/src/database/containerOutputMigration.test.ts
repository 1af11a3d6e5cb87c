import { resolve } from 'node:path';
import { createSqlite } from '../__testUtils__/createSqlite';

const EXITS = 'Container app keeps exiting (Error, exit code 1; 9 restarts).';
const ENDING = 'Container app: Error, exit code 1, 9 restarts.';
const RESULT = 'As a result: Webhook a has no backend.';

it.each([
  [
    `${EXITS} Its last words: “no “luck” for ann” ${RESULT}`,
    `${ENDING} no “luck” for ann`,
    `${EXITS} ${RESULT}`,
  ],
  [
    `${EXITS} The kubelet stops it: “Liveness probe failed: ann is out”`,
    'Unhealthy: Liveness probe failed: ann is out',
    `${EXITS} The kubelet stops it: “Liveness probe failed”`,
  ],
])(
  "puts a container's output in the first release's incidents behind the logs permission: %s",
  async (explanation, text, left) => {
    const db = createSqlite();
    const directory = resolve(__dirname, '../../migrations');
    for (let released = 0; released < 3; released++)
      await db.migrate.up({ directory });
    await db('clusters').insert({
      name: 'a',
      source: '',
      info: '{}',
      added_at: 0,
    });
    await db('incidents').insert({
      id: 'crash',
      cluster: 'a',
      since: 0,
      opened_at: 0,
      resolved_at: 1,
      position: 0,
      headline: '{}',
      tracking: '{}',
      details: JSON.stringify({
        explanation,
        evidence: [{ text }, { text: ENDING }],
      }),
    });

    await db.migrate.latest({ directory });
    const [{ details }] = await db('incidents');
    expect(JSON.parse(details)).toEqual({
      explanation: left,
      evidence: [{ text, log: {} }, { text: ENDING }],
    });
    await db.destroy();
  },
);
