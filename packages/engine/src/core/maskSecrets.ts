import { vendorSecrets } from './vendorSecrets';

const MASK = '[masked]';

/** Every rule below needs one of these, so most texts cost a single scan. */
const HINT =
  /private key|LS0tLS1|eyJ|bearer|basic|authoriz|sha256~|\.[a-z0-9]{16}|A[KS]IA|AIza|ya29|hook|\/bot\d|pass|pw|token|secret|key|sig|credential|auth\\*"|@[a-z]{3,8}[46]?\(|:\/\/[^\s/]{1,512}@/i;
/** Likewise for vendors' secrets, most of which are a prefix, an underscore and a long run. */
const VENDOR_HINT =
  /xox|xapp-|glpat-|sk-|tskey-|hv[sbr]\.|SG\.|_[\w+/-]{20}|dapi|hooks\.slack/;

const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,24}PRIVATE KEY[A-Z ]{0,8}-----[^]*?(?:-----END [A-Z ]{1,48}-----|$)/g;

/** Credentials that their own shape gives away, and that `vendorSecrets` does not find. */
const TOKEN = new RegExp(
  [
    String.raw`LS0tLS1CRUdJTi[\w+/=]{16,}`, // PEM, in base64
    String.raw`(?<![a-zA-Z0-9])eyJ[\w+/=-]{10,}(?:\.[\w-]+){0,4}`, // JWT, or any JSON in base64
    String.raw`\bsha256~[\w-]{20,}`,
    String.raw`\bA[KS]IA[A-Z0-9]{16}\b`,
    String.raw`\b(?:AIza|ya29\.)[\w-]{20,}`,
  ].join('|'),
  'g',
);

const BOOTSTRAP_TOKEN =
  /(?<![\w./-])([a-z0-9]{6}\.)([a-z0-9]{16})(?![\w-]|\.\w)/g;
/** An Event is named for its object and its time, in hexadecimal nanoseconds. */
const EVENT_SUFFIX = /^1[4-9a-f][0-9a-f]{14}$/;

const AUTH_SCHEME =
  /(authorization[\\"':=[ ]{1,8})?\b(bearer|basic)( {1,4})([\w.~+/=-]+)/gi;

const URL_PASSWORD = /(:\/\/[^\s:/@"]{0,256}:)[^\s/"]{1,256}@(?!sha\d+:)/g;

/** As Go's MySQL driver takes it: `user:password@tcp(host)/database`. */
const DSN_PASSWORD =
  /(?<![^\s"'=(/])([\w.@-]{1,64}:)(?!\/\/)[^\s"]{1,256}(?=@(?:tcp[46]?|udp|unix|cloudsql)\()/g;

/** Chat services whose URL is the credential. */
const HOOK_PATH =
  /(hooks\.slack\.com\/[a-z]{1,16}\/|discord(?:app)?\.com\/api\/webhooks\/|\.webhook\.office\.com\/|api\.telegram\.org\/bot)[\w/@:%.-]*\w/g;

const SECRET_NAME = String.raw`(?:pass(?:word|wd|phrase)|(?<!by|com|sur)pass(?=\\*["']| ?=)|_pass|(?:\b|_)pwd|_pw|token|secret|credentials?(?==)|(?:api|access|account|secret|private|encryption|certificate|signing|master|license)[-_]?key|key-data|signature|(?<=[?&])sig|(?<=")auth(?=\\*"))`;
const QUOTED_PAIR = new RegExp(
  String.raw`(${SECRET_NAME}(?:\\{0,3}["'])? ?[=:] ?(\\{0,3}["']))((?:(?!\2)(?:\\.|[^\\\n]))+)`,
  'gi',
);
const BARE_PAIR = new RegExp(
  String.raw`(${SECRET_NAME}(?:=|: ?| = )|--(?:[a-z]{1,16}-){0,3}(?:token|password|client-secret) )([^\s"'\\&,;<]+)`,
  'gi',
);
const NOT_A_SECRET = /^(?:true|false|null|nil|none)\W*$/i;

/** Kubernetes logs a Secret as `secret="shop/db"`, or `secret: db-login`. */
function namesSecret(label: string, value: string, before: string): boolean {
  if (!/^[Ss]ecret/.test(label) || /^secret[-_]?key/i.test(label)) return false;
  if (/(?:_|client-?)$/i.test(before) || /^[\da-f-]{32,}$/.test(value))
    return false;
  return label.endsWith('=')
    ? /^[a-z\d-]{1,63}\/[a-z\d.-]{1,253}$/.test(value)
    : before.endsWith('Pull') ||
        /^\[?[a-z\d]{1,63}[/.-][a-z\d/.-]{1,253}\W{0,3}$/.test(value);
}

function maskQuotedPair(
  pair: string,
  name: string,
  _quote: string,
  value: string,
  offset: number,
  text: string,
): string {
  const before = text.slice(Math.max(0, offset - 7), offset);
  return namesSecret(name, value, before) ? pair : name + MASK;
}

function maskVendors(text: string): string {
  if (!VENDOR_HINT.test(text)) return text;
  let masked = '';
  let from = 0;
  for (const [start, end] of vendorSecrets(text)) {
    if (start >= from) masked += text.slice(from, start) + MASK;
    from = Math.max(from, end);
  }
  return masked + text.slice(from);
}

/** Whether a word is more like a generated value than like prose. */
function looksRandom(word: string): boolean {
  return /[a-z]/i.test(word) && /[\d=+]|[a-z][A-Z].{0,16}[a-z][A-Z]/.test(word);
}

function maskBarePair(
  pair: string,
  name: string,
  value: string,
  offset: number,
  text: string,
): string {
  if (NOT_A_SECRET.test(value) || value.startsWith('-')) return pair;
  if (namesSecret(name, value, text.slice(Math.max(0, offset - 7), offset)))
    return pair;
  // After a colon there is often prose, as in "failed to get token: timed out".
  const endsLine = /^\r?$|^\r?\n/.test(
    text.slice(offset + pair.length, offset + pair.length + 2),
  );
  const certain =
    !name.includes(':') ||
    (value.length >= 6 && looksRandom(value) && !value.includes(':')) ||
    (endsLine && /^_?pass/i.test(name));
  return certain ? name + MASK : pair;
}

/** Replaces credentials in free text, in linear time. Masking twice changes nothing more. */
export function maskSecrets(raw: string): string {
  const text = maskVendors(raw);
  if (!HINT.test(text)) return text;
  return text
    .replace(PRIVATE_KEY, MASK)
    .replace(TOKEN, MASK)
    .replace(BOOTSTRAP_TOKEN, (token, id: string, secret: string) =>
      /\d/.test(token) && !EVENT_SUFFIX.test(secret) ? id + MASK : token,
    )
    .replace(AUTH_SCHEME, (all, header = '', scheme, space, value: string) =>
      header || (value.length >= 12 && looksRandom(value))
        ? header + scheme + space + MASK
        : all,
    )
    .replace(URL_PASSWORD, `$1${MASK}@`)
    .replace(DSN_PASSWORD, `$1${MASK}`)
    .replace(HOOK_PATH, `$1${MASK}`)
    .replace(QUOTED_PAIR, maskQuotedPair)
    .replace(BARE_PAIR, maskBarePair);
}
