import { distinct } from '../../core/collections';
import { fault, matches, Message, progress } from '../../core/Message';
import { ref } from '../../core/refs';
import { APIService } from '../../model/kinds/apiServer';

const NAME = String.raw`v\d[a-z\d]{0,12}\.[a-z\d.-]{1,253}`;
const BY_SERVER = new RegExp(
  String.raw`(?<![\w.])(${NAME})"? (?:failed with|with err): `,
);
const BY_CLIENT =
  /complete list of server APIs|[Cc]ouldn't get resource list|failed to discover some groups|stale GroupVersion discovery/;
const GROUP_VERSION =
  /(?<![\w./-])([a-z][a-z\d-]{0,62}\.[a-z\d.-]{1,190})\/(v\d[a-z\d]{0,12})(?=:|"| ?$)/;
const UNDISCOVERED =
  /(?<![\w./-])([\w.-]+)\/(v\w+): (?:stale GroupVersion|the server is currently unable|received empty|an error on the server)/;
const UNSERVED =
  /(?:unable to handle the request|could not find the requested resource) \(\w+ \w+\.([\w.-]+)/;
/** The autoscaler names no version; the resource metrics API has only this one. */
const RESOURCE_METRICS = /\(get (?:pods|nodes)\.metrics\.k8s\.io\)/;
const METRICS_API = 'v1beta1.metrics.k8s.io';
const BY_RESOURCE = /apiservices?\.apiregistration\.k8s\.io\/([\w.-]+)/;
/** A backend that merely has no OpenAPI document, or no resources, is available. */
const EMPTY =
  /spec does not exist|ResponseCode: 404|resource not found|(?:Got|received) empty response/;
const UNAVAILABLE =
  /failing or missing response|timed out waiting for http|ResponseCode: (?:50\d|40[13])|an error on the server|in the time allotted|[Ss]ervice ?[Uu]navailable|could not get list of group versions|error trying to reach|unable to handle the request|stale GroupVersion/;

/** Aggregated APIs, as the aggregator and as discovery clients see them. */
export const apiServiceMessages: Message = {
  rank: 90,
  mentions: (text, state) =>
    [
      ...matches(text, UNDISCOVERED).map(([, group, v]) => `${v}.${group}`),
      ...matches(text, UNSERVED).flatMap(([, group]) =>
        state
          .known(APIService)
          .map(each => each.metadata.name)
          .filter(name => name.replace(/^\w+\./, '') === group),
      ),
      ...matches(text, RESOURCE_METRICS).map(() => METRICS_API),
      ...matches(text, BY_RESOURCE).map(([, name]) => name),
    ].map(name => ref(APIService, name)),
  triggers: [
    'failed with: ',
    'updating APIService',
    'APIService availability',
    'list of server APIs',
    'get resource list',
    'discover some groups',
    'stale GroupVersion',
    'metrics.k8s.io)',
  ],
  read(record) {
    const { text } = record;
    if (record.has('changing APIService availability')) {
      const object = ref(APIService, record.field('name') ?? '');
      return record.field('newStatus') === 'True'
        ? progress('apiservice-available', object)
        : fault('log-apiservice-unavailable', object, {
            probe: record.field('message'),
          });
    }
    const named = record.capture(BY_SERVER);
    const isUndiscovered =
      (BY_CLIENT.test(text) || RESOURCE_METRICS.test(text)) &&
      record.has('could not find the requested');
    if (!UNAVAILABLE.test(text) && !isUndiscovered)
      return EMPTY.test(text) ? [] : undefined;
    const { message } = record;
    if (named) {
      const probed = record.has('failing or missing');
      const facts = {
        message,
        probe: probed ? record.messageFrom(/failing or missing/) : undefined,
        address: record.capture(/response from https:\/\/([^/\s]{1,260})/),
      };
      return fault('log-apiservice-unavailable', ref(APIService, named), facts);
    }
    const names = BY_CLIENT.test(text)
      ? matches(text, GROUP_VERSION).map(([, group, v]) => `${v}.${group}`)
      : [RESOURCE_METRICS.test(text) ? METRICS_API : undefined];
    const faults = distinct(names)
      .slice(0, 20)
      .flatMap(name =>
        fault('log-apiservice-unavailable', ref(APIService, name), { message }),
      );
    return faults.length ? faults : undefined;
  },
};
