import { execFile } from 'node:child_process';
import { basename } from 'node:path';
import { quote, sentences } from '../../../core/prose';
import { fields, flag, listOf, text, texts } from '../../../core/shape';
import { MINUTE, timeOf } from '../../../core/time';
import { ClusterCredentials } from '../connection/ClusterConnection';

/** For credentials that name no end; a refusal renews them sooner. */
const ASSUMED_LIFE = 10 * MINUTE;

export const execConfig = fields({
  apiVersion: text,
  command: text,
  args: texts,
  env: listOf(fields({ name: text, value: text })),
  installHint: text,
  provideClusterInfo: flag,
});
export type ExecConfig = ReturnType<typeof execConfig>;

const execCredential = fields({
  status: fields({
    token: text,
    clientCertificateData: text,
    clientKeyData: text,
    expirationTimestamp: text,
  }),
});

/** A plugin's own words help, as with an expired login, but it may print a secret of any form. */
function complaint(stderr: string, { env }: ExecConfig): string | undefined {
  const withoutSettings = env.reduce(
    (rest, { value = '' }) =>
      value.length >= 8 ? rest.replaceAll(value, '[masked]') : rest,
    stderr.trim(),
  );
  const said = withoutSettings.replace(/[\w+/=.~-]{20,}/g, word =>
    /\d/.test(word) ? '[masked]' : word,
  );
  return said ? `It said ${quote(said)}.` : undefined;
}

function parse(stdout: string): ClusterCredentials | undefined {
  try {
    const { status } = execCredential(JSON.parse(stdout));
    if (!status.token && !status.clientCertificateData) return undefined;
    return {
      token: status.token,
      cert: status.clientCertificateData,
      key: status.clientKeyData,
      expiresAt:
        timeOf(status.expirationTimestamp) ?? Date.now() + ASSUMED_LIFE,
    };
  } catch {
    return undefined;
  }
}

/**
 * Runs a kubeconfig's credential plugin. The client library's runner has no
 * time-out and does not set KUBERNETES_EXEC_INFO, by which a plugin knows
 * that nobody is there to answer a prompt.
 */
export function runExecPlugin(
  config: ExecConfig,
  cluster: Record<string, unknown>,
  timeoutMs: number,
): Promise<ClusterCredentials> {
  const { apiVersion, command = '', args, installHint } = config;
  const spec = {
    interactive: false,
    ...(config.provideClusterInfo && { cluster }),
  };
  const env = {
    ...process.env,
    ...Object.fromEntries(config.env.map(({ name, value }) => [name, value])),
    KUBERNETES_EXEC_INFO: JSON.stringify({
      apiVersion,
      kind: 'ExecCredential',
      spec,
    }),
  };
  return new Promise((resolve, reject) => {
    const fail = (...why: (string | undefined)[]) =>
      reject(
        new Error(sentences(`the exec plugin ${basename(command)}`, ...why)),
      );
    const child = execFile(
      command,
      args,
      { env, timeout: timeoutMs, killSignal: 'SIGKILL' },
      (error, stdout, stderr) => {
        const credentials = parse(stdout);
        if (error?.code === 'ENOENT')
          fail('is not installed, or not on PATH.', installHint);
        else if (error?.killed)
          fail(
            'did not finish in time. It may be waiting for a login.',
            complaint(stderr, config),
          );
        else if (error)
          fail(
            `failed (${error.code ?? error.signal}).`,
            complaint(stderr, config),
          );
        else if (credentials) resolve(credentials);
        else fail('printed no ExecCredential with a token or a certificate.');
      },
    );
    child.stdin?.end();
  });
}
