/** The driver may not use its backend, which is never one tenant's doing. */
export const REFUSED =
  /unauthori[sz]ed|unauthenticated|not authorized|access ?denied|PermissionDenied|AuthorizationFailed|AuthFailure|credential|ExpiredToken|invalid_client|(status ?code|error)\W{1,3}40[13]\b/i;

/** The backend has no room, or the account no allowance. */
export const EXHAUSTED =
  /(Limit|Quota)_?Exceeded|quota '[^']*' exceeded|no space left|insufficient (storage|space|capacity)/i;

/** What a claim or a pod asked for cannot be had. */
export const OWN_MISTAKE =
  /code = (InvalidArgument|OutOfRange|NotFound)|data ?source|snapshot|selector is not supported|access ?mode|capabilities not supported|secretproviderclass|secrets? \\?"[^"]*" not found/i;

/** A driver's error without the wrapping that Kubernetes gives it. */
export function driverError(message = ''): string {
  return message.replace(
    /^.*?rpc error: code = \w+ desc = |^\(combined from similar events\): /s,
    '',
  );
}

/** The same, less request ids and the like, so that what is quoted of a long one is what matters. */
export function gist(message?: string): string {
  return driverError(message).replace(
    /,? ?request ?id: [\w-]+|encoded authorization failure message: [\w-]+/gi,
    '',
  );
}
