import { Settings } from '@cluster-health/engine';

export type ResourceCheck = Settings['resourceChecks'][number];

/** The team's own Markdown, else the little that can be said of any condition. */
export function runbookOf({
  runbook,
  kind,
  condition,
  status,
}: ResourceCheck): string {
  return (
    runbook ??
    [
      `# ${kind} reports ${condition}=${status}`,
      "The condition's reason and message say what is wrong, and the log of its controller has more.",
      '```sh\nkubectl --context {{context}} -n {{namespace}} describe {{kind}} {{name}}\n```\n',
    ].join('\n\n')
  );
}
