import { createBackend } from '@backstage/backend-defaults';
import appPlugin from '@backstage/plugin-app-backend';
import authPlugin from '@backstage/plugin-auth-backend';
import guestProvider from '@backstage/plugin-auth-backend-module-guest-provider';
import catalogPlugin from '@backstage/plugin-catalog-backend';
import notificationsPlugin from '@backstage/plugin-notifications-backend';
import permissionPlugin from '@backstage/plugin-permission-backend';
import allowAllPolicy from '@backstage/plugin-permission-backend-module-allow-all-policy';
import searchPlugin from '@backstage/plugin-search-backend';
import signalsPlugin from '@backstage/plugin-signals-backend';
import clusterHealthPlugin, {
  searchModuleClusterHealth,
} from '@cluster-health/backstage-plugin-cluster-health-backend';
import { demoCatalogModule } from './demoCatalogModule';
import { exampleFleetModule } from './exampleFleetModule';
import { kubernetesLoader } from './kubernetesLoader';

const backend = createBackend();

backend.add(clusterHealthPlugin);
backend.add(searchModuleClusterHealth);

backend.add(appPlugin);
backend.add(authPlugin);
backend.add(guestProvider);
backend.add(catalogPlugin);
backend.add(notificationsPlugin);
backend.add(permissionPlugin);
backend.add(allowAllPolicy);
backend.add(searchPlugin);
backend.add(signalsPlugin);

backend.add(demoCatalogModule);
backend.add(exampleFleetModule);
backend.add(kubernetesLoader);

backend.start().catch(error => {
  process.stderr.write(`${error.message}\n`);
  process.exit(1);
});
