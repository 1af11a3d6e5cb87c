import { BlockerCheck } from '../../core/BlockerCheck';
import { describeRef, ref, refOf } from '../../core/refs';
import { dnsServices } from '../../model/dnsServices';
import { Service } from '../../model/kinds/apiServer';
import { endpointsOf } from '../../model/serviceBackend';

export const dnsAbsent: BlockerCheck = {
  id: 'dns-not-serving',
  finds: 'There is no DNS Service with a ready endpoint.',
  *run(state) {
    const { items, complete } = dnsServices(state);
    const ready = items.map(each => endpointsOf(state, each.metadata).ready);
    if (ready.includes(true)) return;
    if (ready.includes(undefined) || (!items.length && !complete)) {
      yield { unseen: 'DNS: its Service or its endpoints were not read.' };
      return;
    }
    const [service] = items;
    yield service
      ? {
          object: refOf(service),
          message: `${describeRef(service)} has no ready endpoint, so pods cannot resolve names.`,
        }
      : {
          object: ref(Service, 'kube-dns', 'kube-system'),
          message: 'There is no DNS Service, so pods cannot resolve names.',
        };
  },
};
