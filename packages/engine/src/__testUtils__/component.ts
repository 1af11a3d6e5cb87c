import { app } from './objects';

/** An `app` whose Deployment is labelled with its name, as charts do. */
export function component(id, statuses) {
  const [deployment, ...pods] = app(id, statuses);
  const labels = { 'app.kubernetes.io/name': deployment.metadata.name };
  return [
    { ...deployment, metadata: { ...deployment.metadata, labels } },
    ...pods,
  ];
}
