import { WRITER } from '../../../state/logObjects';
import { LogRecord } from '../LogRecord';
import { TriggerIndex } from '../TriggerIndex';
import {
  apiConnection,
  invalidCertificates,
  nameResolution,
  rbacDenials,
} from './access';
import { apiServices } from './apiServices';
import { approvers } from './approvers';
import { catalogs, extensions } from './catalogs';
import { csvs } from './csvs';
import { etcd } from './etcd';
import { kubelet } from './kubelet';
import { leaderElection } from './leaderElection';
import {
  fault,
  HARMLESS,
  ReadingContext,
  Recogniser,
  Seen,
} from './Recogniser';
import { resolution } from './resolution';
import { milestones } from './routine';
import { traces } from './traces';
import { webhooks } from './webhooks';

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

const CRASH = /^(?:panic: |fatal error: |Traceback \(most recent)/;
/** Errors that healthy components log all day. */
const NOISE =
  /TLS handshake error|has been compacted|Handler timeout|client disconnected|stream closed|invalid bearer token|too old resource version|is being terminated/;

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
  if (layers.length) return layers;

  const crashed = record.level === 'fatal' || CRASH.test(record.text);
  if (!crashed && record.level !== 'error') return [];
  if (HARMLESS.test(record.text) || NOISE.test(record.text)) return [];
  const facts = { message: record.message };
  return [fault(crashed ? 'crash' : 'other-error', WRITER, { facts })];
}
