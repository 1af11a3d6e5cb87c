import { repoRoot } from '@cluster-health/scripts';
import { build, Plugin } from 'esbuild';
import { join } from 'node:path';

/** Packages have versions of their own of some libraries, so each is named by its path. */
const leaveLibraries: Plugin = {
  name: 'leave-libraries',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^[@a-z]/ }, ({ path, resolveDir }) =>
      path.startsWith('@cluster-health/')
        ? undefined
        : {
            path: require.resolve(path, { paths: [resolveDir] }),
            external: true,
          },
    ),
};

/** Returns the compiled backend's file. From source it would carry a compiler, which a container does not. */
export async function compileBackend(): Promise<string> {
  const outfile = join(repoRoot, 'packages/backend/dist/compiled.js');
  await build({
    entryPoints: [join(repoRoot, 'packages/backend/src/index.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    plugins: [leaveLibraries],
    logLevel: 'error',
  });
  return outfile;
}
