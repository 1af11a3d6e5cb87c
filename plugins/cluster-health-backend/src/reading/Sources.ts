import { Knex } from 'knex';
import { LiveSettings } from '../config/LiveSettings';
import { ClusterQueries } from '../database/ClusterQueries';
import { IncidentQueries } from '../database/IncidentQueries';
import { Links } from '../runbooks/Links';
import { Services } from '../services/Services';

/** What the API's answers are made from. */
export interface Sources extends Services {
  db: Knex;
  clusters: ClusterQueries;
  incidents: IncidentQueries;
  settings: LiveSettings;
  links: Links;
}
