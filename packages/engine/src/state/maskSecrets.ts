const MASK = '[masked]';

/** Every rule below needs one of these, so most texts cost a single scan. */
const HINT =
  /private key|LS0tLS1|eyJ|bearer|basic|authoriz|sha256~|\.[a-z0-9]{16}|A[KS]IA|AIza|ya29|gh[opsur]_|github_pat|glpat|xox|pass|pwd|token|secret|key|sig|auth\\*"|:\/\/[^\s/]{1,512}@/i;

const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,24}PRIVATE KEY[A-Z ]{0,8}-----[^]*?(?:-----END [A-Z ]{1,48}-----|$)/g;

/** Credentials that their own shape gives away. */
const TOKEN = new RegExp(
  [
    String.raw`LS0tLS1CRUdJTi[\w+/=]{16,}`, // PEM, in base64
    String.raw`(?<![a-zA-Z0-9])eyJ[\w+/=-]{10,}(?:\.[\w-]+){0,4}`, // JWT, or any JSON in base64
    String.raw`\bsha256~[\w-]{20,}`,
    String.raw`\bA[KS]IA[A-Z0-9]{16}\b`,
    String.raw`\b(?:AIza|ya29\.|gh[opsur]_|github_pat_|glpat-|xox[abprs]-)[\w-]{20,}`,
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

// A bare `secret` is left out: in Kubernetes its value is an object's name.
const SECRET_NAME = String.raw`(?:pass(?:word|wd|phrase)|\bpwd|token|(?:client-?|\w_)secret|(?:api|access|account|secret|private|encryption|certificate)[-_]?key|key-data|signature|(?<=[?&])sig|(?<=")auth(?=\\*"))`;
const QUOTED_PAIR = new RegExp(
  String.raw`(${SECRET_NAME}(?:\\{0,3}["'])? ?[=:] ?(\\{0,3}["']))(?:(?!\2)(?:\\.|[^\\\n]))+`,
  'gi',
);
const BARE_PAIR = new RegExp(
  String.raw`(${SECRET_NAME}(?:=|: ?| = )|--(?:[a-z]{1,16}-){0,3}(?:token|password) )([^\s"'\\&,;<]+)`,
  'gi',
);
const NOT_A_SECRET = /^(?:true|false|null|nil|none)\W*$/i;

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
  // After a colon there is often prose, as in "failed to get token: timed out".
  const endsLine = /^\r?$|^\r?\n/.test(
    text.slice(offset + pair.length, offset + pair.length + 2),
  );
  const certain =
    !name.includes(':') ||
    (value.length >= 6 && looksRandom(value) && !value.includes(':')) ||
    (endsLine && /^pass/i.test(name));
  return certain ? name + MASK : pair;
}

/** Replaces credentials in free text, in linear time. Masking twice changes nothing more. */
export function maskSecrets(text: string): string {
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
    .replace(QUOTED_PAIR, `$1${MASK}`)
    .replace(BARE_PAIR, maskBarePair);
}
