import { defineKind } from '../../core/Kind';
import { metadata } from '../../core/metadata';
import { fields, flag, message } from '../../core/shape';

/** A row of `kubectl get componentstatuses` or of `etcdctl endpoint`. No source asks a cluster for these. */
export const ComponentHealth = defineKind({
  kind: 'ComponentStatus',
  apiVersion: 'v1',
  namespaced: false,
  read: 'file',
  shape: fields({ metadata, isEtcd: flag, healthy: flag, error: message }),
});
