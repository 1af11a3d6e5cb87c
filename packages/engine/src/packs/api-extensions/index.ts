import { hasLabels } from '../../core/objects';
import { Pack } from '../../core/Pack';
import {
  APIService,
  CustomResourceDefinition,
  Endpoints,
  EndpointSlice,
  MutatingWebhookConfiguration,
  NetworkPolicy,
  Service,
  ValidatingWebhookConfiguration,
} from '../../model/kinds/apiServer';
import { Namespace } from '../../model/kinds/core';
import { apiServiceUnavailable } from './apiServiceUnavailable';
import { backendServices } from './backendServices';
import { caBundleExpired } from './caBundleExpired';
import { caBundleExpiring } from './caBundleExpiring';
import { conversionWebhookFailing } from './conversionWebhookFailing';
import { namespaceStuckTerminating } from './namespaceStuckTerminating';
import { networkPolicyBlocks } from './networkPolicyBlocks';
import { repairedAt } from './repairedAt';
import { webhookBlocksOwnPods } from './webhookBlocksOwnPods';
import { webhookCallFailing } from './webhookCallFailing';
import { webhookFailureRate } from './webhookFailureRate';
import { webhookNoBackend } from './webhookNoBackend';
import { apiServiceMessages } from './apiServiceMessages';
import { tunnelMessages, webhookMessages } from './webhookMessages';
import { webhookLogChecks } from './webhookLogChecks';
import { apiServiceLogChecks } from './apiServiceLogChecks';
import { extensionChanges } from './extensionChanges';
import { webhookServerLogRules } from './webhookServerLogRules';
import { webhookSingleReplica } from './webhookSingleReplica';
import { printed } from './printed';

export const apiExtensions: Pack = {
  id: 'api-extensions',
  title: 'Webhooks and aggregated APIs',
  kinds: [
    Namespace,
    ValidatingWebhookConfiguration,
    MutatingWebhookConfiguration,
    APIService,
    EndpointSlice,
    Service,
    NetworkPolicy,
    CustomResourceDefinition,
    Endpoints,
  ],
  checks: [
    caBundleExpired,
    caBundleExpiring,
    apiServiceUnavailable,
    conversionWebhookFailing,
    namespaceStuckTerminating,
    networkPolicyBlocks,
    webhookBlocksOwnPods,
    webhookCallFailing,
    webhookNoBackend,
    webhookFailureRate,
    ...webhookLogChecks,
    ...apiServiceLogChecks,
    ...webhookServerLogRules.checks,
  ],
  platform: state => ({
    homes: state.memo(backendServices).map(each => each.metadata.namespace),
    hasWorkload: ({ namespace }, pod) =>
      state
        .memo(backendServices)
        .some(
          ({ metadata, spec: { selector } }) =>
            metadata.namespace === namespace &&
            Object.keys(selector).length > 0 &&
            hasLabels(pod.metadata.labels, selector),
        ),
  }),
  repairedAt,
  changes: extensionChanges,
  expiries: [caBundleExpiring],
  upgradeChecks: [webhookSingleReplica],
  messages: [
    apiServiceMessages,
    webhookMessages,
    tunnelMessages,
    webhookServerLogRules.message,
  ],
  printed,
};
