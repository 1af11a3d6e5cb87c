import { Check } from '../../core/Check';
import { conditionEvidence, evidence } from '../../core/evidence';
import { changedAt, conditionOf, createdAt } from '../../core/objects';
import { quote, sentences } from '../../core/prose';
import { refOf } from '../../core/refs';
import { ClusterCatalog } from './kinds';

export const clusterCatalogFailing: Check = {
  id: 'clustercatalog-failing',
  acceptsRows: true,
  subject: 'operators',
  finds:
    'Warning. An OLM v1 catalog that should serve does not, or cannot be refreshed.',
  graceSeconds: 600,
  *run(state) {
    for (const catalog of state.known(ClusterCatalog)) {
      const { name } = catalog.metadata;
      // A catalog that never unpacked has no Serving condition at all.
      const serving = conditionOf(catalog, 'Serving');
      const progress = conditionOf(catalog, 'Progressing');
      const served = serving?.status === 'True';
      const failing = /^(Retrying|Blocked)$/.test(progress?.reason ?? '');
      const switchedOff =
        catalog.spec.availabilityMode === 'Unavailable' ||
        serving?.reason === 'UserSpecifiedUnavailable';
      if (switchedOff || (served && !failing)) continue;
      const object = refOf(catalog);
      yield {
        object,
        severity: 'warning',
        title: `ClusterCatalog ${name} ${served ? 'cannot be refreshed' : 'is not serving'}`,
        explanation: sentences(
          `ClusterCatalog ${name} cannot unpack ${catalog.spec.source.image.ref ?? 'its image'}: ${quote(progress?.message ?? serving?.message, 400)}`,
          served
            ? 'It still serves what it last unpacked.'
            : 'That stops resolution for every extension that selects it.',
        ),
        evidence: catalog.status.conditions.length
          ? catalog.status.conditions.map(each =>
              conditionEvidence(object, each),
            )
          : [evidence(object, 'No conditions')],
        since: served ? undefined : (changedAt(serving) ?? createdAt(catalog)),
      };
    }
  },
};
