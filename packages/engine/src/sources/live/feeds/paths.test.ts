import { Service } from '../../../model/kinds/apiServer';
import { Event } from '../../../model/kinds/core';
import { Pod } from '../../../model/kinds/workloads';
import { ClusterServiceVersion } from '../../../packs/olm/kinds';
import { canMatch, queryPath } from './paths';

describe('queryPath', () => {
  it.each([
    [{ kind: Event }, '/api/v1/events?fieldSelector=type=Warning'],
    [
      { kind: ClusterServiceVersion },
      '/apis/operators.coreos.com/v1alpha1/clusterserviceversions?labelSelector=!olm.copiedFrom',
    ],
    [
      { kind: Pod, node: 'n1', labels: { app: 'a' } },
      '/api/v1/pods?fieldSelector=spec.nodeName=n1&labelSelector=app=a',
    ],
    [
      { kind: Service, namespace: 'ns', name: 'a,b=c' },
      '/api/v1/namespaces/ns/services?fieldSelector=metadata.name=a\\,b\\=c',
    ],
  ])('asks for %j', (query, path) => {
    expect(decodeURIComponent(queryPath(query, {}))).toBe(path);
  });
});

describe('canMatch', () => {
  it.each([
    [
      {
        namespace: 'kube-system',
        name: 'system:a',
        labels: { 'kubernetes.io/service-name': 'a.b', empty: '' },
      },
      true,
    ],
    [{ namespace: '..' }, false],
    [{ namespace: '' }, false],
    [{ labels: { app: 'a,b' } }, false],
    [{ labels: { 'a in (b)': 'c' } }, false],
  ])('judges %j', (query, expected) => {
    expect(canMatch({ kind: Pod, ...query })).toBe(expected);
  });
});
