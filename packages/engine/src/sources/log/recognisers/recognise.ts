import { LogRecord } from '../../../model/logs/LogRecord';
import {
  ReadingContext,
  Recogniser,
  Seen,
} from '../../../model/logs/Recogniser';
import { apiServices } from '../../../packs/api-extensions/apiServicesMessages';
import { webhooks } from '../../../packs/api-extensions/webhooksMessages';
import { etcd } from '../../../packs/control-plane/etcdMessages';
import { traces } from '../../../packs/control-plane/tracesMessages';
import { approvers } from '../../../packs/csrs/approversMessages';
import {
  apiConnection,
  invalidCertificates,
  nameResolution,
  rbacDenials,
} from '../../../packs/general/accessMessages';
import { leaderElection } from '../../../packs/leases/leaderElectionMessages';
import { kubelet } from '../../../packs/nodes/kubeletMessages';
import { catalogs, extensions } from '../../../packs/olm/catalogsMessages';
import { csvs } from '../../../packs/olm/csvsMessages';
import { resolution } from '../../../packs/olm/resolutionMessages';
import { TriggerIndex } from '../TriggerIndex';
import { milestones } from './routine';
import { isCrash, unknownError } from './unknownErrors';

/** In the order in which Go errors wrap one another, the outermost first. */
const RECOGNISERS: readonly Recogniser[] = [
  traces,
  leaderElection,
  kubelet,
  approvers,
  csvs,
  resolution,
  extensions,
  catalogs,
  apiServices,
  webhooks,
  etcd,
  nameResolution,
  rbacDenials,
  invalidCertificates,
  apiConnection,
  milestones,
];

let index: TriggerIndex | undefined;

/** A bit for each recogniser that may know the text: most records need none. */
export function triggersIn(text: string): number {
  index ??= new TriggerIndex([
    ...RECOGNISERS.map(each => each.triggers),
    ['Traceback (most'],
  ]);
  return index.match(text);
}

/** What the record says, in layers: an error, then the errors that it wraps. */
export function recognise(
  record: LogRecord,
  triggers: number,
  context: ReadingContext,
): Seen[][] {
  const layers: Seen[][] = [];
  RECOGNISERS.forEach((recogniser, bit) => {
    if (!(triggers & (1 << bit))) return;
    if (recogniser.lastResort && layers.length) return;
    const seen = recogniser.read(record, context);
    if (seen) layers.push(seen);
  });

  const outermost = layers.find(each => each[0] && !each[0].good)?.[0];
  // A known fault does not excuse the process for dying of it, nor good news for being an error.
  const explained = outermost
    ? !isCrash(record) || outermost.topic === 'lease-lost'
    : layers.some(each => !each.length);
  const unknown = explained ? undefined : unknownError(record);
  return unknown ? [unknown, ...layers] : layers;
}
