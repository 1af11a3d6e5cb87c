import { mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { LiveSettings } from '../config/LiveSettings';
import { ClusterQueries } from '../database/ClusterQueries';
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

/** The real stores and dispatcher, a round at a time. `owners` maps each cluster to its owning group. */
export class NotifyingFleet {
  static async create(owners, notifications, database = createSqlite()) {
    const fleet = new NotifyingFleet(
      await connect({ getClient: async () => database }),
      notifications,
    );
    const listed = Object.entries(owners).map(([name, owner]) => ({
      name,
      source: 'test',
      info: { owner: owner && `group:default/${owner}` },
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
  receiver = async () => {};

  constructor(db, notifications) {
    const data = {
      clusterHealth: {
        staleAfterSeconds: 86_400,
        notifications: notifications && {
          groupWaitSeconds: 0,
          ...notifications,
        },
      },
    };
    this.db = db;
    this.settings = LiveSettings.fromConfig(mockServices.rootConfig({ data }), {
      checkIds: [],
    });
    this.clusters = new ClusterQueries(db);
    this.links = new Links('https://portal.test', this.settings);
    this.inventory = new InventoryStore(db);
  }

  report(name, incidents, options) {
    return this.record(name, {
      observedAt: Date.now(),
      verdict: verdict(incidents, options),
    });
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
      id: `${cluster} ${Date.now()}`,
      cluster,
      matchers: { cluster },
      from: Date.now(),
      until: Date.now() + seconds * 1000,
    };
    await store.add(silence);
    return () => store.end(silence, Date.now());
  }

  /** A newly started replica; by default it sends to Backstage. Returns a way to run one round. */
  replica(channel = this.backstageChannel()) {
    const dispatcher = new Dispatcher(channel, this);
    return () => dispatcher.round(new AbortController().signal);
  }

  backstageChannel() {
    const entities = [
      ...['sre', 'dba', 'fallback'].map(team),
      entity('Group:empty'),
      entity('Component:postgres', { relations: { ownedBy: 'group:dba' } }),
    ];
    const send = async ({ recipients, payload }) => {
      await this.receiver(payload);
      this.sent.push({
        to: recipients.entityRef.map(ref => ref.split('/')[1]).sort(),
        ...payload,
      });
    };
    return new BackstageChannel({
      notifications: { send },
      people: new People({
        auth: mockServices.auth(),
        catalog: catalogServiceMock({ entities }),
      }),
      logger: this.logger,
      portal: this.links.portal,
    });
  }
}
