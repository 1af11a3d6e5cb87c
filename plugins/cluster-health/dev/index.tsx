import { createApp } from '@backstage/frontend-defaults';
import catalogPlugin from '@backstage/plugin-catalog/alpha';
// eslint-disable-next-line @backstage/no-ui-css-imports-in-non-frontend -- this file is an app
import '@backstage/ui/css/styles.css';
import { createRoot } from 'react-dom/client';
import clusterHealthPlugin from '../src';

// The least portal that the plugin runs in: no signals and no notifications.
const app = createApp({ features: [clusterHealthPlugin, catalogPlugin] });

createRoot(document.getElementById('root')!).render(app.createRoot());
