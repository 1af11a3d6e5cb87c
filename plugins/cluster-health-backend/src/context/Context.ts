import { readSettings } from '@cluster-health/engine';
import { LiveSettings } from '../config/LiveSettings';
import { ClusterQueries } from '../database/ClusterQueries';
import { connect } from '../database/connect';
import { IncidentQueries } from '../database/IncidentQueries';
import { isInMemory } from '../database/isInMemory';
import { Extensions } from '../extensions/Extensions';
import { Authorizer } from '../permissions/Authorizer';
import { ClusterReports } from '../reading/ClusterReports';
import { HistoryReports } from '../reading/HistoryReports';
import { RunbookReports } from '../reading/RunbookReports';
import { Sources } from '../reading/Sources';
import { Links } from '../runbooks/Links';
import { Services } from '../services/Services';
import { ChangeSignal } from './ChangeSignal';

/** The parts that routes and background work share. */
export interface Context extends Sources {
  extensions: Extensions;
  authorizer: Authorizer;
  reports: ClusterReports;
  history: HistoryReports;
  runbooks: RunbookReports;
  signal: ChangeSignal;
  /** Whether the database ends with the process. */
  inMemory: boolean;
}

export async function createContext(
  services: Services,
  extensions: Extensions,
): Promise<Context> {
  const { config, logger } = services;
  extensions.addResourceChecks(
    readSettings(config.getOptional('clusterHealth')).resourceChecks,
  );
  const settings = LiveSettings.fromConfig(config, {
    checkIds: extensions.checkIds,
    logger,
  });
  const db = await connect(services.database);
  const inMemory = await isInMemory(db);
  if (inMemory) {
    logger.warn(
      "The database is in memory, so a restart loses history, silences and acknowledgements, and notifies of open incidents again. Set 'backend.database' to PostgreSQL, or give SQLite a 'connection.directory'",
    );
  }
  const sources: Sources = {
    ...services,
    db,
    settings,
    clusters: new ClusterQueries(db),
    incidents: new IncidentQueries(db),
    links: new Links(config.getOptionalString('app.baseUrl') ?? '', settings),
  };
  const authorizer = new Authorizer(sources);
  const history = new HistoryReports(sources);
  return {
    ...sources,
    extensions,
    authorizer,
    history,
    inMemory,
    reports: new ClusterReports(sources),
    runbooks: new RunbookReports(extensions.runbooks, {
      history,
      settings,
      authorizer,
    }),
    signal: new ChangeSignal(services.signals, logger),
  };
}
