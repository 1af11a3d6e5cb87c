import { mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { randomUUID } from 'node:crypto';
import { LiveSettings } from '../config/LiveSettings';
import { connect } from '../database/connect';
import { InventoryStore } from '../database/InventoryStore';
import { ReplicaStore } from '../database/ReplicaStore';
import { VerdictStore } from '../database/VerdictStore';
import { Dispatcher } from '../notifications/Dispatcher';
import { BackstageChannel } from '../notifications/inbox/BackstageChannel';
import { People } from '../notifications/inbox/People';
import { Links } from '../runbooks/Links';
import { SilenceStore } from '../silences/SilenceStore';
import { createSqlite } from './createSqlite';
import { entity, team } from './entities';
import { verdict } from './verdicts';

/** The real stores and dispatcher, a round at a time. `owners` maps each cluster to its owner, by default a group. */
export class NotifyingFleet {
  static async create(
    owners,
    notifications,
    database = createSqlite(),
    config = {},
  ) {
    const fleet = new NotifyingFleet(
      await connect({ getClient: async () => database }),
      notifications,
      config,
    );
    const listed = Object.entries(owners).map(([name, owner]) => ({
      name,
      source: 'test',
      info: {
        owner:
          owner && (owner.includes(':') ? owner : `group:default/${owner}`),
        environment: 'production',
      },
    }));
    await fleet.inventory.put(listed, Date.now());
    const replicas = new ReplicaStore(fleet.db);
    await replicas.renew('listing');
    await replicas.claim(Object.keys(owners));
    fleet.claims = (await replicas.assignments()).held;
    for (const name of Object.keys(owners)) await fleet.report(name, []);
    return fleet;
  }

  logger = mockServices.logger.mock();
  /** What Backstage's notifications have taken. */
  sent = [];
  /** Called before a notification is taken, and after. */
  receiver = async () => {};
  answer = async () => {};

  constructor(db, notifications, config) {
    const data = {
      ...config,
      clusterHealth: {
        staleAfterSeconds: 86_400,
        ...config.clusterHealth,
        notifications: notifications && {
          groupWaitSeconds: 0,
          ...notifications,
        },
      },
    };
    this.db = db;
    this.config = mockServices.rootConfig({ data });
    this.settings = LiveSettings.fromConfig(this.config, {
      checkIds: [],
    });
    this.links = new Links('https://portal.test', this.settings);
    this.inventory = new InventoryStore(db);
  }

  report(name, incidents, options) {
    return this.record(name, {
      observedAt: Date.now(),
      verdict: verdict(incidents, options),
    });
  }

  /** What every watcher's heartbeat does. */
  heartbeat(names) {
    return new VerdictStore(this.db, this.settings).heartbeat(
      this.claims
        .filter(each => names?.includes(each.cluster) ?? true)
        .map(claim => ({ claim, observedAt: Date.now() })),
    );
  }

  record(name, update) {
    const claim = this.claims.find(each => each.cluster === name);
    return new VerdictStore(this.db, this.settings).record(
      claim,
      update,
      Date.now(),
    );
  }

  /** Resolves to a way of ending it. */
  async silence(cluster, seconds = 3600) {
    const store = new SilenceStore(this.db);
    const silence = {
      id: randomUUID(),
      cluster,
      matchers: { cluster },
      from: Date.now(),
      until: Date.now() + seconds * 1000,
    };
    await store.add(silence);
    return () => store.end(silence, Date.now(), 'user:default/mock');
  }

  /** A newly started replica; by default it sends to Backstage. Returns a way to run one round. */
  replica(channel = this.backstageChannel()) {
    const dispatcher = new Dispatcher(channel, this);
    return () => dispatcher.round(new AbortController().signal);
  }

  backstageChannel() {
    const entities = [
      ...['sre', 'dba', 'fallback'].flatMap(name => [
        team(name),
        entity(`User:${name}-member`),
      ]),
      entity('Group:empty'),
      team('departed'),
      entity('Group:channel', {
        annotations: { 'slack.com/bot-notify': 'C1' },
      }),
      entity('Component:postgres', { relations: { ownedBy: 'group:dba' } }),
    ];
    const send = async ({ recipients, payload }) => {
      await this.receiver(payload);
      this.sent.push({
        to: recipients.entityRef?.map(ref => ref.split('/')[1]).sort() ?? 'all',
        ...payload,
      });
      await this.answer();
    };
    return new BackstageChannel({
      notifications: { send },
      people: new People({
        auth: mockServices.auth(),
        catalog: catalogServiceMock({ entities }),
        config: this.config,
      }),
      config: this.config,
      logger: this.logger,
      portal: this.links.portal,
    });
  }
}
