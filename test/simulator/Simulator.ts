import { ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { KubeObject } from '../lab';
import type { ContextSpec } from '../lab/kubeconfigOf';
import type {
  Commands,
  SimulatorOptions,
  SimulatorUsage,
} from './server/Fleet';

type Result<C extends keyof Commands> = Awaited<ReturnType<Commands[C]>>;

/** A fleet of simulated API servers on loopback, in a process that cannot outlive this one. */
export class Simulator {
  static async start(options: SimulatorOptions): Promise<Simulator> {
    const child = fork(join(__dirname, 'server/main.ts'), {
      execArgv: [
        '--require',
        require.resolve('@backstage/cli/config/nodeTransform.cjs'),
      ],
    });
    const simulator = new Simulator(child);
    simulator.contexts = await simulator.ask('start', options);
    return simulator;
  }

  /** One for each cluster, as `kubeconfigOf` takes them. */
  contexts: (ContextSpec & { user: { token: string } })[] = [];
  private readonly waiting = new Map<
    number,
    (reply: { result?: unknown; error?: string }) => void
  >();
  private readonly exited: Promise<unknown>;
  private nextId = 0;

  private constructor(private readonly child: ChildProcess) {
    child.on('message', (reply: { id: number }) => {
      this.waiting.get(reply.id)?.(reply as {});
      this.waiting.delete(reply.id);
    });
    this.exited = once(child, 'exit').then(() =>
      this.waiting.forEach(settle =>
        settle({ error: 'The simulator has ended.' }),
      ),
    );
  }

  /** Creates or replaces an object, beside the generated ones. */
  put(cluster: string, object: KubeObject): Promise<void> {
    return this.ask('put', cluster, object);
  }

  delete(cluster: string, object: KubeObject): Promise<void> {
    return this.ask('delete', cluster, object);
  }

  /** Gives the cluster the outage of `outageOf`, or repairs that. */
  outage(cluster: string, state: { repaired: boolean }): Promise<void> {
    return this.ask('outage', cluster, state);
  }

  /** Deletes the outage's Events, as the API server does after an hour. */
  expireEvents(): Promise<void> {
    return this.ask('expireEvents');
  }

  /** Forgets the cluster's past, so that older versions and page tokens get a 410. */
  compact(cluster: string): Promise<void> {
    return this.ask('compact', cluster);
  }

  usage(): Promise<SimulatorUsage> {
    return this.ask('usage');
  }

  async stop(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.exited;
  }

  private ask<C extends keyof Commands>(
    command: C,
    ...args: Parameters<Commands[C]>
  ): Promise<Result<C>> {
    return new Promise((resolve, reject) => {
      const id = this.nextId++;
      this.waiting.set(id, ({ result, error }) =>
        error ? reject(new Error(error)) : resolve(result as Result<C>),
      );
      this.child.send({ id, command, args }, error => error && reject(error));
    });
  }
}
