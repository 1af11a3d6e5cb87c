import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { KubeObject } from '../lab';
import { enterAsGuest } from './browser';
import { test } from './labTest';
import { incidentPanel } from './screens';

const namespace = 'kube-system';

function deployment(name: string, version: string): KubeObject {
  const labels = { app: name };
  const containers = [
    { name: 'main', image: `example.com/${name}:${version}` },
  ];
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { namespace, name },
    spec: {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers } },
    },
    status: { replicas: 1, readyReplicas: 1 },
  };
}

test('a changed image shows on the incident that followed it, and on the timeline', async ({
  page,
  site: { lab },
}, info) => {
  const workloads = [deployment('relay', '1.0'), deployment('other', '1.0')];
  const image = 'example.com/relay:2.0';
  const timeline = page.getByRole('region', { name: 'Timeline' });
  await enterAsGuest(page, '/cluster-health/clusters/lab');
  await expect(
    page.getByText('Healthy', { exact: true }).first(),
  ).toBeVisible();
  await lab.admin.apply(...workloads);
  await expect(timeline).toContainText(/kube-system\/other.*: created/);

  await lab.admin.apply(deployment('other', '1.1'));
  await lab.admin.request(
    'PATCH',
    `/apis/apps/v1/namespaces/${namespace}/deployments/relay?fieldManager=kubectl-set`,
    { spec: { template: { spec: { containers: [{ name: 'main', image }] } } } },
    { 'content-type': 'application/strategic-merge-patch+json' },
  );
  const pod: KubeObject = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      namespace,
      name: 'relay-7c6b5d8f94-x2x7q',
      labels: { app: 'relay' },
    },
    spec: { containers: [{ name: 'main', image }] },
    status: {
      phase: 'Running',
      conditions: [
        { type: 'Ready', status: 'False', lastTransitionTime: new Date() },
      ],
      containerStatuses: [
        {
          name: 'main',
          image,
          imageID: '',
          ready: false,
          restartCount: 9,
          state: { waiting: { reason: 'CrashLoopBackOff' } },
          lastState: { terminated: { reason: 'Error', exitCode: 1 } },
        },
      ],
    },
  };
  await lab.admin.apply(pod, {
    ...deployment('relay', '2.0'),
    status: { replicas: 1 },
  });

  const change = `Deployment kube-system/relay: image of container main changed from example.com/relay:1.0 to ${image}. Field manager: kubectl-set.`;
  await expect(timeline).toContainText(change);
  await expect(timeline).toContainText('example.com/other:1.1');
  await timeline.screenshot({ path: info.outputPath('timeline.png') });
  await incidentPanel(page, 'relay')
    .getByRole('link', { name: 'relay' })
    .first()
    .click();
  const before = page.getByRole('region', {
    name: 'What changed before it began',
  });
  await expect(before).toContainText(change);
  await expect(before).not.toContainText('other');
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('body')).toHaveAttribute(
      'data-theme-mode',
      colorScheme,
    );
    await page.screenshot({
      path: info.outputPath(`${colorScheme}.png`),
      animations: 'disabled',
    });
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .include('section')
      .analyze();
    expect(
      violations.filter(each =>
        ['serious', 'critical'].includes(each.impact ?? ''),
      ),
    ).toEqual([]);
  }

  await lab.admin.delete(pod, ...workloads);
  await expect(
    page.getByText('Resolved', { exact: true }).first(),
  ).toBeVisible();
});
