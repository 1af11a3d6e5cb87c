import { AsyncLocalStorage, createHook } from 'node:async_hooks';

/** Counts the timers, connections and HTTP/2 requests that some work has begun, however indirectly, and not ended. */
export class OpenResources {
  private readonly scope = new AsyncLocalStorage<true>();
  private readonly typesById = new Map<number, string>();
  private readonly hook = createHook({
    init: (id, type) => {
      if (this.scope.getStore()) this.typesById.set(id, type);
    },
    destroy: id => void this.typesById.delete(id),
  });

  track<T>(work: () => T): T {
    this.hook.enable();
    return this.scope.run(true, work);
  }

  get counts() {
    const all = [...this.typesById.values()];
    const count = type => all.filter(each => each === type).length;
    return {
      timers: count('Timeout'),
      connections: count('TCPWRAP'),
      requests: count('HTTP2STREAM'),
    };
  }

  stop(): void {
    this.hook.disable();
    this.scope.disable();
  }
}
