import * as x509 from '@peculiar/x509';
import { webcrypto } from 'node:crypto';
import { cluster } from '../__testUtils__/judgeObjects';
import { is, pod } from '../__testUtils__/objects';
import { scenarios } from '../__testUtils__/scenarios';
import { builtIn } from '../packs';
import { APIService } from './kinds/apiServer';
import { CertificateSigningRequest, Node } from './kinds/core';
import { Pod } from './kinds/workloads';
import { trim, trimKeepingOutput } from './trim';

const signingAlgorithm = {
  name: 'ECDSA',
  namedCurve: 'P-256',
  hash: 'SHA-256',
};
const newKeys = () =>
  webcrypto.subtle.generateKey(signingAlgorithm, true, ['sign', 'verify']);
const base64 = text => Buffer.from(text).toString('base64');

it('drops environment values, arguments and annotations that no check reads', () => {
  const container = {
    name: 'main',
    env: [{ name: 'KEY', value: 'private' }],
    args: ['--key=private', '--controllers=*'],
  };
  const trimmed = trim(
    Pod,
    pod('shop/cart', is.ready(), {
      spec: { containers: [container] },
      metadata: { annotations: { note: 'private' } },
    }),
  );

  expect(JSON.stringify(trimmed)).not.toContain('private');
  expect(trimmed.spec.containers[0].args).toEqual(['--controllers=*']);
});

it('changes nothing the second time, so that a snapshot reads back whole', () => {
  for (const raw of Object.values(scenarios)
    .flat()
    .flatMap(scenario => cluster(scenario.objects))) {
    const kind = builtIn.find(raw.kind, raw.apiVersion);
    if (!kind) continue;
    const trimmed = trim(kind, raw);
    const once = trimmed && { ...trimmed, output: undefined };
    expect(
      once && trimKeepingOutput(kind, JSON.parse(JSON.stringify(once))),
    ).toEqual(once);
  }
});

it('tells kinds of one name apart by their group', () => {
  expect(builtIn.find('Node', 'v1')).toBe(Node);
  expect(builtIn.find('Node', 'storage.example.com/v1')).toBeUndefined();
  expect(builtIn.find('Secret', 'v1')).toBeUndefined();
});

it('decodes whom a certificate request is for', async () => {
  const names = new x509.SubjectAlternativeNameExtension([
    { type: 'dns', value: 'node-a.example.com' },
    { type: 'ip', value: '192.0.2.7' },
  ]);
  const request = await x509.Pkcs10CertificateRequestGenerator.create(
    {
      name: 'O=system:nodes, CN=system:node:node-a',
      keys: await newKeys(),
      signingAlgorithm,
      extensions: [names],
    },
    webcrypto,
  );
  const requested = pem =>
    trim(CertificateSigningRequest, {
      metadata: { name: 'a' },
      spec: { request: base64(pem) },
    }).spec.requested;

  expect(requested(request.toString('pem'))).toEqual({
    commonName: 'system:node:node-a',
    organizations: ['system:nodes'],
    names: ['node-a.example.com', '192.0.2.7'],
  });
  expect(requested('not a request')).toBeUndefined();
});

it('reads when each certificate of a bundle ends', async () => {
  const ends = ['2030-01-01T00:00:00.000Z', '2020-01-01T00:00:00.000Z'];
  const pems = await Promise.all(
    ends.map(async end => {
      const options = {
        name: 'CN=ca',
        keys: await newKeys(),
        signingAlgorithm,
        notBefore: new Date('2019-01-01'),
        notAfter: new Date(end),
      };
      return (
        await x509.X509CertificateGenerator.createSelfSigned(options, webcrypto)
      ).toString('pem');
    }),
  );
  const { spec } = trim(APIService, {
    metadata: { name: 'a' },
    spec: { caBundle: base64(pems.join('\n')) },
  });

  expect(spec.authorities.map(each => each.notAfter)).toEqual(ends);
});
