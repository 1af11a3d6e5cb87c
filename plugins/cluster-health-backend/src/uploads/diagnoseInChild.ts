import { resolvePackagePath } from '@backstage/backend-plugin-api';
import { ClusterHealth } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ConditionRule, JudgeOptions } from '@cluster-health/engine';
import { fork } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { Readable } from 'node:stream';
import { PACKAGE_NAME } from '../util/packageName';

const HEAP_MEGABYTES = 1024;

export interface Upload {
  name: string;
  body: Readable;
  options: Omit<JudgeOptions, 'extraChecks'>;
  resourceChecks: readonly ConditionRule[];
}

/** In the project's own checkout the engine is TypeScript; once installed, it is built. */
function loaderArguments(): string[] {
  return require.resolve('@cluster-health/engine').endsWith('.ts')
    ? ['--require', '@backstage/cli/config/nodeTransform.cjs']
    : [];
}

/**
 * Judges an upload in a process of its own, which has a low priority, a bounded
 * heap and none of the backend's environment, and ends with the answer.
 */
export function diagnoseInChild(
  { body, ...task }: Upload,
  signal: AbortSignal,
): Promise<ClusterHealth> {
  const child = fork(resolvePackagePath(PACKAGE_NAME, 'worker/diagnose.js'), {
    cwd: resolvePackagePath(PACKAGE_NAME),
    env: {},
    execArgv: [
      `--max-old-space-size=${HEAP_MEGABYTES}`,
      '--max-semi-space-size=4',
      ...loaderArguments(),
    ],
    stdio: ['pipe', 'ignore', 'ignore', 'ipc'],
  });
  const report = new Promise<ClusterHealth>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason), {
      once: true,
    });
    // The TypeScript loader sends messages of its own.
    child.on('message', (message: { report?: ClusterHealth }) => {
      if (message.report) resolve(message.report);
    });
    child.on('error', reject);
    child.once('exit', (code, killedBy) =>
      reject(
        new Error(
          `The diagnosis ended without an answer (${killedBy ?? `exit status ${code}`}); it may have run out of memory. Use the command 'cluster-health diagnose' for this file.`,
        ),
      ),
    );
    if (child.pid === undefined || !child.stdin) return;
    setPriority(child.pid, constants.priority.PRIORITY_LOW);
    child.send(task);
    // The child stops reading when it refuses a file, and says why in its report.
    body.pipe(child.stdin.on('error', () => {}));
  });
  return report.finally(() => {
    body.unpipe();
    child.kill('SIGKILL');
  });
}
