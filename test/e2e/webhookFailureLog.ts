/** Twenty minutes of an API server that cannot call the webhook quota.example.com. */
export function webhookFailureLog(reason = 'connection refused'): string {
  return Array.from(
    { length: 20 },
    (_, minute) =>
      `W0312 10:${10 + minute}:00.000000       1 dispatcher.go:210] Failed calling webhook, failing open quota.example.com: ` +
      `failed calling webhook "quota.example.com": failed to call webhook: Post "https://quota.policy.svc:443/validate?timeout=10s": ${reason}\n`,
  ).join('');
}
