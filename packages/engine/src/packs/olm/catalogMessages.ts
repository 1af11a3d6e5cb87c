import { fault, matches, Message, progress } from '../../core/Message';
import { ObjectRef, ref } from '../../core/refs';
import { CatalogSource, ClusterCatalog, ClusterExtension } from './kinds';

const NAME = String.raw`(?<name>[a-z\d][\w.-]{0,252})`;
const NAMESPACE = String.raw`(?<namespace>[a-z\d-]{1,63})`;

/** The order of name and namespace differs by message, and by release. */
const IN_ERRORS = [
  String.raw`using catalogsource ${NAMESPACE}/${NAME}`,
  String.raw`using catalog ${NAME} \(in namespace ${NAMESPACE}`,
  String.raw`from source ${NAME}/${NAMESPACE}`,
].map(source => new RegExp(source));
const IN_LOGS = [
  String.raw`state\.Key\.Namespace=${NAMESPACE} state\.Key\.Name=${NAME}`,
  ...IN_ERRORS,
  String.raw`source="\{${NAME} ${NAMESPACE}\}`,
  String.raw`"${NAMESPACE}/${NAME}"\}? failed: couldn't (?:ensure|connect to) registry`,
  String.raw`[{" ]${NAME}\.${NAMESPACE}\.svc[\w.]{0,40}:50051`,
].map(source => new RegExp(source));

const FAILING =
  /failed to (?:list bundles|populate resolver cache)|error using catalog|error getting (?:bundle |package )?stream|createTransport failed|couldn't (?:ensure|connect to) registry/;

const CLUSTER_CATALOG = /catalog "([\w.-]{1,253})"/;
const INSTALLED = /Object (\w+)\.(?:([\w.-]+)\/)?v\w+ ([\w-]*)\/([\w.-]+):/;

function catalogsIn(text: string, patterns: readonly RegExp[]): ObjectRef[] {
  return patterns
    .flatMap(pattern => matches(text, pattern))
    .map(({ groups }) => ref(CatalogSource, groups!.name, groups!.namespace));
}

/** CatalogSources, as the catalog operator and the package server see them. */
export const catalogMessages: Message = {
  rank: 80,
  mentions: text => catalogsIn(text, IN_ERRORS),
  triggers: [
    'state.State=',
    'resolver cache',
    'error using catalog',
    'error getting ',
    'svc:50051',
    'local:50051',
    'ensure registry server',
    'connect to registry',
    'deleted catalogsource',
  ],
  read(record) {
    const state = record.capture(/state\.State=(\w+)/);
    const deleted = record.has('removed client for deleted');
    if (!state && !deleted && !FAILING.test(record.text)) return undefined;
    const [catalog] = catalogsIn(record.text, IN_LOGS);
    if (!catalog) return undefined;
    if (state === 'READY' || deleted) return progress('catalog-ready', catalog);
    if (state === 'TRANSIENT_FAILURE')
      return fault('log-catalog-unreachable', catalog, {
        downAtRecord: String(record.order),
      });
    if (state || record.harmless) return [];
    const message = record.messageFrom(
      /transport: |couldn't \w+ (?:to )?registry/,
    );
    const blocks = /using catalog|resolver cache/.test(record.text)
      ? 'yes'
      : undefined;
    return fault('log-catalog-unreachable', catalog, { message, blocks });
  },
};

/** OLM v1, whose controllers log nothing of a failure but the reconciler's error. */
export const extensionMessages: Message = {
  rank: 70,
  mentions: text => [
    ...matches(text, CLUSTER_CATALOG).map(([, name]) =>
      ref(ClusterCatalog, name),
    ),
    ...matches(text, INSTALLED).map(([, kind, group, namespace, name]) =>
      ref(kind, name, namespace, group),
    ),
  ],
  triggers: ['Reconciler error'],
  read(record) {
    const kind = record.field('controllerKind');
    const name = record.field('name');
    if (!name || (kind !== 'ClusterExtension' && kind !== 'ClusterCatalog'))
      return undefined;
    if (record.harmless) return [];
    const object = ref(kind, name, undefined, ClusterExtension.group);
    return fault(`log-${kind.toLowerCase()}-failing`, object, {
      message: record.message,
      catalog: record.capture(CLUSTER_CATALOG),
    });
  },
};
