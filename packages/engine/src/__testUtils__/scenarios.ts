import { existsSync } from 'node:fs';
import { builtIn } from '../packs';

export interface Scenario {
  name: string;
  /** Laid over the baseline cluster. */
  objects: unknown[];
  probes?: object;
  /** The diagnosis hangs on no node being Ready. */
  noReadyNode?: boolean;
  /** Kinds that are left out, the baseline's too. */
  unread?: string[];
  /** As `headlines` gives them. None: the cluster is quiet. */
  incidents?: string[];
  /** In the incidents' titles and explanations, or in a quiet cluster's activity. */
  says?: string[];
  /** A real API server takes these objects as they are. */
  live?: boolean;
}

/** Situations by pack, with their right diagnosis. */
export const scenarios: Record<string, Scenario[]> = Object.fromEntries(
  builtIn.packs
    .map(({ id }) => [
      id,
      `${__dirname}/../packs/${id}/__testUtils__/scenarios.ts`,
    ])
    .filter(([, file]) => existsSync(file))
    .map(([id, file]) => [id, require(file).scenarios]),
);
