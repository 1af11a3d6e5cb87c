import { expect, type Page } from '@playwright/test';
import { KubeObject } from '../lab';
import { enterAsGuest } from './browser';
import { test } from './labTest';
import { healthTab, incidentPanel } from './screens';

const AFFECTED = 'A platform incident affects this';
const UNAFFECTED = 'No platform incident affects this';

const overviewOf = (name: string) => `/catalog/default/component/${name}`;
const answer = (page: Page) =>
  page.getByRole('status').filter({ hasText: /platform/ });

const namespace = (name: string, policy: string): KubeObject => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name, labels: { policy } },
});

function service(space: string, name: string, port: number): KubeObject {
  return {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { namespace: space, name },
    spec: { selector: { 'k8s-app': name }, ports: [{ port }] },
  };
}

test('a dead webhook affects the services whose namespaces it selects, and no other', async ({
  page,
  site: { lab },
}) => {
  const fault: KubeObject[] = [
    service('default', 'policy', 443),
    {
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind: 'ValidatingWebhookConfiguration',
      metadata: { name: 'policy' },
      webhooks: [
        {
          name: 'policy.example.com',
          sideEffects: 'None',
          admissionReviewVersions: ['v1'],
          clientConfig: { service: { namespace: 'default', name: 'policy' } },
          namespaceSelector: { matchLabels: { policy: 'enforced' } },
          rules: [
            {
              apiGroups: ['apps'],
              apiVersions: ['v1'],
              operations: ['CREATE', 'UPDATE'],
              resources: ['deployments'],
            },
          ],
        },
      ],
    },
  ];
  await lab.admin.apply(
    namespace('shop', 'enforced'),
    namespace('databases', 'off'),
    ...fault,
  );

  await enterAsGuest(page, overviewOf('storefront'));
  await expect(answer(page)).toContainText(AFFECTED);
  await answer(page).getByRole('link', { name: 'policy.example.com' }).click();
  await expect(incidentPanel(page, 'policy.example.com')).toContainText(
    'Reach: Namespaces labelled policy=enforced (shop)',
  );
  const affected = page.getByRole('region', { name: 'Affected entities' });
  await expect(affected).toContainText('storefront');
  await expect(affected).not.toContainText('billing');

  await page.goto(overviewOf('billing'));
  await expect(answer(page)).toContainText(UNAFFECTED);

  await test.step('a namespace that gains the label is reached', async () => {
    await lab.admin.apply(namespace('databases', 'enforced'));
    await expect(answer(page)).toContainText(AFFECTED);
  });

  await lab.admin.delete(...fault.reverse());
  await expect(answer(page)).toContainText(UNAFFECTED);
});

test('dead cluster DNS affects a service in any namespace', async ({
  page,
  site: { lab },
}) => {
  const labels = { 'k8s-app': 'kube-dns' };
  const spec = { containers: [{ name: 'dns', image: 'example.com/coredns' }] };
  // With no kubelet, no pod becomes ready.
  const fault: KubeObject[] = [
    service('kube-system', 'kube-dns', 53),
    {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { namespace: 'kube-system', name: 'coredns-0', labels },
      spec,
    },
  ];
  await enterAsGuest(page, overviewOf('storefront'));
  await expect(answer(page)).toContainText(UNAFFECTED);

  await lab.admin.apply(...fault);
  await expect(answer(page)).toContainText(AFFECTED);
  await healthTab(page).click();
  await expect(incidentPanel(page, 'DNS is down')).toContainText(
    'can affect everything there',
  );

  await lab.admin.delete(...fault);
  await expect(answer(page)).toContainText(UNAFFECTED);
});
