import { proxyFromEnvironment } from './proxyFromEnvironment';

const HTTPS_PROXY = 'http://proxy.example.com:3128';
const proxyFor = (host, env) => proxyFromEnvironment({ host, port: 6443 }, env);

it.each([
  ['localhost', ''],
  ['127.0.0.2', ''],
  ['::1', ''],
  ['api.example.com', '*'],
  ['api.example.com', 'other.org, EXAMPLE.com'],
  ['example.com', 'example.com'],
  ['api.example.com', '.example.com'],
  ['api.example.com', '*.example.com:6443'],
  ['192.0.2.7', '192.0.2.7'],
  ['192.0.2.7', '192.0.2.7:6443'],
  ['192.0.2.7', '192.0.2.99/24'],
  ['2001:db8::7', '2001:db8::/32'],
  ['2001:db8::7', '[2001:0db8::7]:6443'],
])('goes straight to %s with NO_PROXY=%s', (host, NO_PROXY) => {
  expect(proxyFor(host, { HTTPS_PROXY, NO_PROXY })).toBeUndefined();
});

it.each([
  ['api.example.com', ''],
  ['api.example.com.', ',,'],
  ['example.com', '.example.com'],
  ['example.com', '*.example.com'],
  ['notexample.com', 'example.com'],
  ['api.example.com', 'example.com:443'],
  ['api.example.com', '0.0.0.0/0'],
  ['192.0.2.7', '192.0.2.70'],
  ['192.0.2.7', '192.0.2.128/25'],
  ['192.0.2.7', '192.0.2.0/99,192.0.2.0/,:6443'],
])('takes the proxy to %s with NO_PROXY=%s', (host, NO_PROXY) => {
  expect(proxyFor(host, { HTTPS_PROXY, NO_PROXY })).toBe(HTTPS_PROXY);
});

it('reads the names in lower case too, and assumes http://', () => {
  const env = { HTTPS_PROXY: '', https_proxy: 'proxy:3128', no_proxy: 'org' };
  expect(proxyFor('example.com', env)).toBe('http://proxy:3128');
  expect(proxyFor('example.org', env)).toBeUndefined();
  expect(proxyFor('example.com', { HTTP_PROXY: HTTPS_PROXY })).toBeUndefined();
});
