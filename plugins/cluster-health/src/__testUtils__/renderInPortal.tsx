import { entityRouteRef } from '@backstage/plugin-catalog-react';
import { permissionApiRef } from '@backstage/plugin-permission-react';
import { signalApiRef } from '@backstage/plugin-signals-react';
import {
  mockApis,
  renderInTestApp,
  TestApiProvider,
} from '@backstage/test-utils';
import { act, screen, within } from '@testing-library/react';
import { Route, Routes, useLocation, useNavigate } from 'react-router-dom';
import { clusterHealthApiRef } from '../api/ClusterHealthApi';
import { Router } from '../components/Router';
import { rootRouteRef } from '../routes';
import { createClient } from './mockBackend';

/** Renders with the real client. Returns the means to send a signal, read the URL and go back. */
export async function renderInPortal(
  element,
  { path = '/', authorize = 'ALLOW' } = {},
) {
  const listeners = new Set();
  const signals = {
    subscribe(_channel, listener) {
      listeners.add(listener);
      return { unsubscribe: () => listeners.delete(listener) };
    },
  };
  const portal = {
    signal: () => act(async () => listeners.forEach(listener => listener({}))),
  };
  function Probe() {
    const navigate = useNavigate();
    portal.location = useLocation();
    portal.back = () => act(async () => navigate(-1));
    return null;
  }
  await renderInTestApp(
    <TestApiProvider
      apis={[
        [clusterHealthApiRef, createClient()],
        [permissionApiRef, mockApis.permission({ authorize })],
        [signalApiRef, signals],
      ]}
    >
      <Probe />
      {element}
    </TestApiProvider>,
    {
      routeEntries: [path],
      mountedRoutes: {
        '/cluster-health': rootRouteRef,
        '/catalog/:namespace/:kind/:name': entityRouteRef,
      },
    },
  );
  return portal;
}

export function openPage(path, options = {}) {
  return renderInPortal(
    <Routes>
      <Route path="/cluster-health/*" element={<Router />} />
    </Routes>,
    { ...options, path: `/cluster-health${path}` },
  );
}

export async function region(name) {
  return within(await screen.findByRole('region', { name }));
}
