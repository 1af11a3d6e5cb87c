import { Lab } from '../../lab';
import { nodeCertificateRequest } from '../../lab/Authority';

/** Webhooks go in last, since they would refuse the rest. */
export async function putObjects(lab: Lab, objects) {
  const isWebhook = each => Number(each.kind.endsWith('WebhookConfiguration'));
  for (const object of JSON.parse(JSON.stringify(objects)).sort(
    (a, b) => isWebhook(a) - isWebhook(b),
  )) {
    delete object.metadata.creationTimestamp;
    if (object.metadata.namespace)
      await lab.admin.ensureNamespace(object.metadata.namespace);
    if (object.spec?.requested) {
      const pem = await nodeCertificateRequest(
        object.spec.requested.commonName.split(':').pop(),
      );
      object.spec = {
        ...object.spec,
        requested: undefined,
        request: Buffer.from(pem).toString('base64'),
      };
    }
    await lab.admin.apply(object);
  }
}
