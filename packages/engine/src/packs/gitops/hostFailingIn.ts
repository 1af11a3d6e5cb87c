/** What a Git, Helm or OCI server's refusal or silence reads like, as against a wrong path, branch or manifest. */
export const NO_ACCESS =
  /authenticat|authori[sz]|forbidden|denied|credential|repository not found|could not read Username|failed to list refs|ssh: |knownhosts|host key|x509: |dial tcp|no such host|could not resolve host|unable to access|i\/o timeout|Client\.Timeout|connection (refused|reset)|rate.?limit|too ?many ?requests|\b(401|403|429|50[0-4])\b/i;

function hostOf(address: string): string | undefined {
  return /(?:\w:\/\/(?:[^/\s@]*@)?|\bgit@)([\w.-]+)/.exec(address)?.[1];
}

/** The server that an error says cannot be reached, or refuses. */
export function hostFailingIn(error = ''): string | undefined {
  return NO_ACCESS.test(error) ? hostOf(error) : undefined;
}
