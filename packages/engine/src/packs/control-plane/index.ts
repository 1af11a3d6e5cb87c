import { Pack } from '../../core/Pack';
import { apiServerNotReady } from './apiServerNotReady';
import { etcdSlow } from './etcdSlow';
import { rbacDisabled } from './rbacDisabled';

export const controlPlane: Pack = {
  id: 'control-plane',
  title: 'The API server and etcd',
  checks: [apiServerNotReady, etcdSlow, rbacDisabled],
};
