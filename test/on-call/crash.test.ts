import { Portal } from '@cluster-health/scripts';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  expireLeaderLease,
  failCsv,
  Lab,
  leaveCsrPending,
  waitFor,
} from '../lab';
import { startPostgres } from '../postgres/startPostgres';
import { serve } from './serve';

/** After a crash, a message waits for the leases to run out, and then for every kind to be proved current again. */
const PATIENCE_MS = 240_000;
const addressOf = portal => portal.url.replace('localhost', '127.0.0.1');

/** Calls the portal as its guest, whose team owns the cluster. */
async function signIn(portal) {
  const { backstageIdentity } = await (
    await fetch(`${addressOf(portal)}/api/auth/guest/refresh`)
  ).json();
  return async (path, body) => {
    const response = await fetch(`${addressOf(portal)}/api${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        authorization: `Bearer ${backstageIdentity.token}`,
        'content-type': 'application/json',
      },
      body: JSON.stringify(body),
    });
    if (!response.ok)
      throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response.json();
  };
}

const databases = {
  async SQLite() {
    const directory = mkdtempSync(join(tmpdir(), 'cluster-health-sqlite-'));
    return {
      client: 'better-sqlite3',
      connection: { directory },
      stop: () => rmSync(directory, { recursive: true }),
    };
  },
  PostgreSQL: async () => ({ client: 'pg', ...(await startPostgres()) }),
};

describe.each(Object.keys(databases))(
  'a backend on %s that is killed',
  name => {
    let lab;
    let database;
    let relay;
    let portal;

    afterAll(async () => {
      relay?.stop();
      await portal?.server.kill();
      await Promise.all([database?.stop(), lab?.stop()]);
    });

    it('loses no incident, silence or notification, and the owner sees each once', async () => {
      [lab, database] = await Promise.all([
        Lab.start({ apis: ['olm'] }),
        databases[name](),
      ]);
      // The way to the notifications plugin: down at first, then it passes one message on and never answers.
      let passing = false;
      relay = await serve(async (body, request, response) => {
        const target = `${addressOf(portal)}/api/notifications`;
        // The catalog fetches that plugin's signing keys from here too.
        if (request.method === 'GET')
          return response.end(await (await fetch(target + request.url)).text());
        if (!passing) return response.writeHead(503).end();
        passing = false;
        const headers = {
          authorization: request.headers.authorization,
          'content-type': 'application/json',
        };
        return fetch(target, { method: 'POST', headers, body });
      });
      const { server: url, caData } = lab.connection();
      const atOnce = { graceSeconds: 0 };
      const config = {
        backend: {
          database: {
            client: database.client,
            connection: database.connection,
          },
        },
        clusterHealth: {
          clusters: [
            {
              name: 'lab',
              url,
              caData,
              serviceAccountToken: lab.tokens.reader,
            },
          ],
          checks: {
            'csv-failed': atOnce,
            'csr-pending': atOnce,
            'leader-lease-expired': atOnce,
          },
          notifications: { minSeverity: 'warning', groupWaitSeconds: 0 },
        },
      };
      const discovery = {
        endpoints: [
          { target: { internal: relay.url }, plugins: ['notifications'] },
        ],
      };
      portal = await Portal.start({ config: { ...config, discovery } });

      let call = await signIn(portal);
      const incidents = async () =>
        (await call('/cluster-health/clusters/lab')).incidents;
      const inbox = async () =>
        (await call('/notifications/notifications')).notifications;
      const expectInbox = count =>
        waitFor(async () => {
          const notifications = await inbox();
          expect(notifications).toHaveLength(count);
          return notifications;
        }, PATIENCE_MS);

      const until = new Date(Date.now() + 3_900_000).toISOString();
      const silence = await call('/cluster-health/silences', {
        matchers: { check: 'csr-pending' },
        comment: 'New nodes',
        until,
      });
      const csv = await failCsv(lab);
      await Promise.all([expireLeaderLease(lab), leaveCsrPending(lab)]);
      await waitFor(
        async () => expect(await incidents()).toHaveLength(3),
        PATIENCE_MS,
      );
      const detected = await incidents();
      passing = true;
      const [unconfirmed] = await expectInbox(1);
      await portal.server.kill();

      portal = await Portal.start({ config });
      call = await signIn(portal);
      await expectInbox(2);
      await csv.repair();
      const notifications = await waitFor(async () => {
        const all = await inbox();
        expect(
          all.filter(each => each.payload.title.startsWith('Resolved: lab: ')),
        ).toHaveLength(1);
        expect(
          all.find(each => each.id === unconfirmed.id).updated,
        ).toBeTruthy();
        return all;
      }, PATIENCE_MS);

      const idsOf = list => list.map(each => each.id).sort();
      expect(
        notifications.map(each => each.payload.link.split('/').pop()).sort(),
      ).toEqual(idsOf(detected.filter(each => each.check !== 'csr-pending')));
      const open = await incidents();
      expect(idsOf(open)).toEqual(
        idsOf(detected.filter(each => each.cause.name !== csv.name)),
      );
      expect(
        open.find(each => each.check === 'csr-pending').silenced.silenceId,
      ).toBe(silence.id);
    }, 900_000);
  },
);
