import type {
  ClusterHealth,
  ClusterObjects,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { JudgeOptions, Verdict } from '../core/Verdict';
import { tabulate } from '../judge/tabulate';
import { Input } from '../sources/files/input/Input';
import { readInput } from '../sources/files/readInput';
import { toClusterHealth, unreadableCluster } from './clusterHealth';
import { judgeCapture } from './judgeCapture';
import { registryFor } from './registryFor';

/** @public */
export interface InputOptions extends JudgeOptions {
  /** The time at which to judge, in ms. By default, the time of the capture. */
  now?: number;
}

/** @public */
export interface JudgedInput {
  verdict: Verdict;
  objects: ClusterObjects;
  /** The time at which it was judged, in ms. */
  now: number;
}

/**
 * Judges a dump or a log. Rejects, with the cause and the fix, if it cannot be read.
 *
 * @public
 */
export async function judgeInput(
  input: Input,
  options: InputOptions = {},
): Promise<JudgedInput> {
  const captured = await readInput(input, registryFor(options), options.now);
  const { state, now } = captured;
  const { queries, firstSeen, nextAt, ...verdict } = judgeCapture(
    captured,
    options,
  );
  return { verdict, objects: tabulate(state, now), now };
}

/**
 * The report on a dump or a log. One that cannot be read is `unknown`, with its `error`.
 *
 * @public
 */
export async function diagnoseInput(
  input: Input,
  options: InputOptions = {},
): Promise<ClusterHealth> {
  const name = 'path' in input ? (input.name ?? input.path) : input.name;
  try {
    const { verdict, now } = await judgeInput(input, options);
    return toClusterHealth(name, verdict, now, options);
  } catch (error) {
    return unreadableCluster(name, (error as Error).message);
  }
}
