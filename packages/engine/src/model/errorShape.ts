/** What is said of many faults, and tells none from another. */
const VAGUE =
  /timed out waiting for the condition$|minimum availability|progress deadline|timed out progressing|health check failed|timeout waiting for: \[|dependency '[^']*' is not ready|backoff limit|specified deadline|retries exhausted|Helm \w+ failed for .*: context deadline exceeded$|Helm (rollback|uninstall) .* succeeded|Failed to \w+ after \d+ attempt/i;

/** The mistakes that tenants make, each by itself. */
const ORDINARY = [
  // Its own containers, images, probes and hooks.
  /back-off (restarting|pulling)|CrashLoopBackOff|probe (failed|errored|warning)|pull image|ImagePull|InvalidImageName|(post-?start|pre-?stop) ?hook|lifecycle hook|runAsNonRoot|executable file not found|nodes are available/i,
  // Something that its own namespace lacks.
  /\b(secrets?|config ?maps?|service ?accounts?|persistentvolumeclaims?|services?|endpoints|issuers?|secretstores?|(deployment|statefulset|replicaset)s?)([./][\w./]{1,60})? \\?["'][^"']{1,253}["'],? (not found|does not exist)|secret does not exist|couldn't find key|non-existent (secret|config) key|path (not found|does not exist)/i,
  // A key that its secret store does not have.
  /Secret \[[^\]]{1,300}\] not found|SecretNotFound|ParameterNotFound|can't find the specified secret|cannot find secret data for key|key \S{1,253} does not exist in secret/,
  // What it asks for is wrong, or more than it may have.
  /exceeded quota|failed quota|usage per (container|pod)|violates? PodSecurity|security context constraint| is invalid: |validation (error|failure)|missed start time/i,
  // It wants a certificate for a name that no longer exists.
  /self check .*no such host|NXDOMAIN looking up/,
  // An autoscaler's own pods give it nothing to go by.
  /missing request for|no metrics returned|did not receive metrics|no pods returned|controlled by multiple/i,
];

/** Whether many tenants can each have this error, with nothing wrong in what they share. */
export function isOrdinaryError(text: string): boolean {
  return VAGUE.test(text) || ORDINARY.some(each => each.test(text));
}

/** Of a thing that is missing, the name is the fault. */
const MISSING = /["']([\w./:-]{1,253})\\?["'] (?:not found|does not exist)/g;

/**
 * An error without its names, numbers and addresses, so that one fault reads the same on every object.
 * `names` are those of the object that has it.
 */
export function errorShape(
  text: string,
  names: readonly (string | undefined)[],
): string {
  // The innermost error comes last.
  const missing = [...text.matchAll(MISSING)].at(-1)?.[1];
  const words = text
    // A quoted sentence is an error that is being passed on.
    .replace(/\\?"[^"\s]*"|'[^'\s]*'|\[[^\]:]*\]/g, ' ')
    .split(/[\s,;=(){}[\]"\\]+/)
    .map(word => word.replace(/[.:]+$/, ''))
    .filter(word => /^[a-z]+$/i.test(word) && !names.includes(word));
  return [...words, ...(names.includes(missing) ? [] : [missing])]
    .join(' ')
    .trim();
}
