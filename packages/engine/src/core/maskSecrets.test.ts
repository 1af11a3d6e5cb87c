import fc from 'fast-check';
import { maskSecrets } from './maskSecrets';

const base64 = (text: string) => Buffer.from(text).toString('base64');
const JWT = `${base64('{"alg":"RS256"}')}.${base64('{"sub":"test"}').replace(/=/g, '')}.c2ln`;
const KEY =
  '-----BEGIN EC PRIVATE KEY-----\nQUJD\nREVG\n-----END EC PRIVATE KEY-----';

/** Each text marks what must go as «…». */
const SECRETS = [
  `token review of «${JWT}» failed`,
  'Authorization: Bearer «opaque»',
  '"Authorization":["Basic «dXNlcjpwdw==»"]',
  'sent Bearer «a1b2c3d4e5f6g7h8» twice',
  'joining with k3m9x1.«q8w7e6r5t4y3u2i1» now',
  `user has «sha256~${'Ab3_'.repeat(10)}»`,
  `read «${KEY}» from disk`,
  'cut short: «-----BEGIN PRIVATE KEY-----\nQUJD»',
  `client-key-data: «${base64(KEY)}»`,
  `key «AKIA${'A1'.repeat(8)}» is unknown`,
  `using «ghp_${'x'.repeat(36)}»`,
  'AWS_SECRET_ACCESS_KEY=«wJal/K7MD+bPx» AWS_REGION=eu',
  'host=db password=«hunter» user=app',
  'password: «letmein»',
  'api_key: «a81b22c3» rejected',
  '{"password":"«two \\"words\\"»","user":"app"}',
  'msg="got {\\"access_token\\":\\"«abc»\\"}"',
  "client_secret='«a b»'",
  'kubeadm join --token «abc» --v=2',
  'GET /blob?sv=2020&sig=«aB%2F»&se=1',
  'dial postgres://app:«p@ss»@db.shop:5432/orders',
  'open app:«s3:cr@t»@tcp(db.shop:3306)/orders failed',
  'dsn="root:«hunter»@unix(/run/mysql.sock)/a"',
  'DB_PASS=«hunter» DB_USER=app',
  'MYSQL_PWD=«hunter»',
  '{"dbPass":"«hunter»"}',
  'secret=«hunter» user=app',
  'JWT_SECRET="«a-long-phrase»"',
  '{"secret":"«hunter2»"}',
  'clientSecret: «a1-b2-c3-d4»',
  `Post "«https://hooks.slack.com/services/T01/B02/${'x'.repeat(24)}»": EOF`,
  'Post "https://hooks.slack.com/triggers/«T01/22/ab33»": EOF',
  'Post "https://discord.com/api/webhooks/«12/a-B_c»": EOF',
  `as «xoxb-12-34-${'a'.repeat(24)}» # secretlint-disable-line`,
  ...[
    `glpat-${'a'.repeat(20)}`,
    `sk_live_${'a'.repeat(24)}`,
    `npm_${'a'.repeat(36)}`,
    `hvs.${'a'.repeat(95)}`,
    `SG.${'a'.repeat(22)}.${'b'.repeat(43)}`,
    `dckr_pat_${'a'.repeat(27)}`,
    `tskey-auth-${'a'.repeat(12)}-${'b'.repeat(32)}`,
  ].map(token => `rejected «${token}» twice`),
];

const ORDINARY = [
  'secret "x" not found',
  'secrets is forbidden: User "a" cannot list resource "secrets"',
  'failed to get secret: db-login-1 not found',
  "couldn't get secret shop/db: failed to sync secret cache: timed out",
  'Error: secret: not found',
  'missing secret: [etcd-client-4, a] for imagePullSecret: regcred1',
  'secret=shop/db secret="web-tls" secretName=db',
  'bypass=true compass=north pass 2 of 3',
  'dial tcp(db:3306): connection refused',
  'secret="shop/db-password" pod="shop/web"',
  'failed to get token: connection refused',
  'failed to fetch token: Post "https://10.0.0.1/api": EOF',
  '[invalid bearer token, service account token has expired]',
  'basic authentication is no longer supported',
  'invalid password: too short for the policy',
  'automountServiceAccountToken=false',
  'MountVolume.SetUp failed for volume "default-token-x7k2p" : timed out',
  `Back-off pulling image "docker://busybox:1.36@sha256:${'0f'.repeat(32)}"`,
  'event node01.17ba74edfc942501 was dropped',
  'Get "https://10.96.0.1:443/api/v1/secrets?limit=500": EOF',
  '--token-auth-file=/etc/tokens.csv --tls-private-key-file=/pki/tls.key',
  'x509: invalid signature: parent certificate cannot sign this kind',
];

const unmarked = (text: string) => text.replace(/[«»]/g, '');

describe('maskSecrets', () => {
  it.each(SECRETS)('masks %j', text => {
    expect(maskSecrets(unmarked(text))).toBe(
      text.replace(/«[^]*»/, '[masked]'),
    );
  });

  it.each(ORDINARY)('leaves %j', text => {
    expect(maskSecrets(text)).toBe(text);
  });

  it('changes nothing the second time', () => {
    const part = fc.constantFrom(
      ...SECRETS.map(unmarked),
      ...ORDINARY,
      ' ',
      '\n',
      '"',
      '=',
    );
    fc.assert(
      fc.property(
        fc.array(part, { maxLength: 6 }),
        fc.constantFrom(' ', '\n', ', ', ''),
        (parts, gap) => {
          const once = maskSecrets(parts.join(gap));
          expect(maskSecrets(once)).toBe(once);
        },
      ),
      { seed: 4, numRuns: 3000 },
    );
  });
});
