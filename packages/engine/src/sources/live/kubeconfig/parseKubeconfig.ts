import type { YAMLException } from 'js-yaml';
import { loadYaml } from '../../loadYaml';

/** `file` is for messages. */
export function parseKubeconfig(text: string, file: string): unknown {
  try {
    // Of a key that is there twice the last counts, as for kubectl.
    return loadYaml(text, { json: true });
  } catch (error) {
    // The parser's message quotes the line, which may hold a token.
    throw new Error(
      `The kubeconfig ${file} is not valid YAML: see line ${((error as YAMLException).mark?.line ?? 0) + 1}.`,
    );
  }
}
