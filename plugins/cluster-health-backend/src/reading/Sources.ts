import { LiveSettings } from '../config/LiveSettings';
import { ClusterQueries } from '../database/ClusterQueries';
import { IncidentQueries } from '../database/IncidentQueries';
import { Hooks } from '../Hooks';
import { Links } from '../runbooks/Links';

/** What the API's answers are made from. */
export interface Sources {
  clusters: ClusterQueries;
  incidents: IncidentQueries;
  settings: LiveSettings;
  hooks: Hooks;
  links: Links;
}
