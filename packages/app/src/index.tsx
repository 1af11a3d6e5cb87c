import '@backstage/cli/asset-types';
import { createApp } from '@backstage/frontend-defaults';
import catalogPlugin from '@backstage/plugin-catalog/alpha';
import homePlugin from '@backstage/plugin-home/alpha';
import notificationsPlugin from '@backstage/plugin-notifications/alpha';
import searchPlugin from '@backstage/plugin-search/alpha';
import signalsPlugin from '@backstage/plugin-signals/alpha';
import userSettingsPlugin from '@backstage/plugin-user-settings/alpha';
import '@backstage/ui/css/styles.css';
import clusterHealthPlugin from '@cluster-health/backstage-plugin-cluster-health';
import { createRoot } from 'react-dom/client';
import { portalModule } from './portalModule';

const app = createApp({
  features: [
    clusterHealthPlugin,
    catalogPlugin,
    homePlugin,
    notificationsPlugin,
    searchPlugin,
    signalsPlugin,
    userSettingsPlugin,
    portalModule,
  ],
});

createRoot(document.getElementById('root')!).render(app.createRoot());
