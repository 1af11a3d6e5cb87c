import { Settings } from '@cluster-health/engine';

export type ResourceCheck = Settings['resourceChecks'][number];

/** The team's own Markdown, else the little that can be said of any resource. */
export function runbookOf({
  runbook,
  kind,
  condition,
  status = 'False',
}: ResourceCheck): string {
  return (
    runbook ??
    [
      condition
        ? `# ${kind} reports ${condition}=${status}`
        : `# ${kind} is not healthy`,
      'Its status says what is wrong, and the log of its controller has more.',
      '```sh\nkubectl --context {{context}} -n {{namespace}} describe {{kind}} {{name}}\n```\n',
    ].join('\n\n')
  );
}
