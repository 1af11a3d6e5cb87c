import { useRouteRef } from '@backstage/core-plugin-api';
import { rootRouteRef } from '../routes';

export interface Links {
  root: string;
  cluster(name: string): string;
  incident(id: string): string;
  runbook(id: string, query?: Record<string, string>): string;
}

/** Paths of the plugin's pages, wherever the portal has mounted it. */
export function useLinks(): Links {
  const root = useRouteRef(rootRouteRef)().replace(/\/$/, '');
  return {
    root,
    cluster: name => `${root}/clusters/${encodeURIComponent(name)}`,
    incident: id => `${root}/incidents/${encodeURIComponent(id)}`,
    runbook: (id, query) => {
      const search = String(new URLSearchParams(query));
      return `${root}/runbooks/${encodeURIComponent(id)}${search && `?${search}`}`;
    },
  };
}
