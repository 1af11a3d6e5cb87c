import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ref } from '../../core/refs';
import { LogRecord } from '../../model/logs/LogRecord';
import {
  fault,
  HARMLESS,
  progress,
  Recogniser,
} from '../../model/logs/Recogniser';
import { CatalogSource, ClusterExtension } from './kinds';

const NAME = String.raw`(?<name>[a-z\d][\w.-]{0,252})`;
const NAMESPACE = String.raw`(?<namespace>[a-z\d-]{1,63})`;

/** The order of name and namespace differs by message, and by release. */
const NAMINGS = [
  String.raw`state\.Key\.Namespace=${NAMESPACE} state\.Key\.Name=${NAME}`,
  String.raw`error using catalogsource ${NAMESPACE}/${NAME}`,
  String.raw`error using catalog ${NAME} \(in namespace ${NAMESPACE}`,
  String.raw`from source ${NAME}/${NAMESPACE}`,
  String.raw`source="\{${NAME} ${NAMESPACE}\}`,
  String.raw`"${NAMESPACE}/${NAME}"\}? failed: couldn't (?:ensure|connect to) registry`,
  String.raw`[{" ]${NAME}\.${NAMESPACE}\.svc[\w.]{0,40}:50051`,
].map(source => new RegExp(source));

const FAILING =
  /failed to (?:list bundles|populate resolver cache)|error using catalog|error getting (?:bundle |package )?stream|createTransport failed|couldn't (?:ensure|connect to) registry/;

function catalogIn({ text }: LogRecord): ObjectRef | undefined {
  for (const naming of NAMINGS) {
    const found = naming.exec(text)?.groups;
    if (found) return ref(CatalogSource, found.name, found.namespace);
  }
  return undefined;
}

/** CatalogSources, as the catalog operator and the package server see them. */
export const catalogs: Recogniser = {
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
    const catalog = catalogIn(record);
    if (!catalog) return undefined;
    if (state === 'READY' || deleted) return progress('catalog-ready', catalog);
    if (state === 'TRANSIENT_FAILURE')
      return fault('catalog-failing', catalog, {
        facts: { downAtRecord: String(record.order) },
      });
    if (state || HARMLESS.test(record.text)) return [];
    const message = record.messageFrom(
      /transport: |couldn't \w+ (?:to )?registry/,
    );
    const blocks = /using catalog|resolver cache/.test(record.text)
      ? 'yes'
      : undefined;
    return fault('catalog-failing', catalog, { facts: { message, blocks } });
  },
};

/** OLM v1, whose controllers log nothing of a failure but the reconciler's error. */
export const extensions: Recogniser = {
  triggers: ['Reconciler error'],
  read(record) {
    const kind = record.field('controllerKind');
    const name = record.field('name');
    if (!name || (kind !== 'ClusterExtension' && kind !== 'ClusterCatalog'))
      return undefined;
    if (HARMLESS.test(record.text)) return [];
    const catalog = record.capture(/catalog "([\w.-]{1,253})"/);
    return fault(
      'extension-failing',
      ref(kind, name, undefined, ClusterExtension.group),
      {
        facts: { message: record.message, catalog },
      },
    );
  },
};
