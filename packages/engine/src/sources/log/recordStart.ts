const CLOCK = String.raw`\d\d:\d\d:\d\d`;
const LEVEL = String.raw`(?:INFO|WARN|ERROR|DEBUG|FATAL|info|warn|error|debug|fatal)`;

/** The headers that are distinct enough to be found in mid-line. */
const RECORD_START = new RegExp(
  [
    String.raw`[IWEF][01]\d[0-3]\d {1,4}${CLOCK}\.\d{3}`,
    String.raw`time="[^"]{19,35}" level=`,
    String.raw`\{"(?:level|ts|log|severity)":`,
    String.raw`20\d\d-\d\d-\d\d[T ]${CLOCK}[\d.:+Z-]{0,16}\s{1,8}(?:std(?:out|err) [FP] |${LEVEL}\s|[IWENC] \| )`,
    String.raw`[ADFJMNOS][a-u][b-y] [ \d]?\d ${CLOCK} [\w.-]{1,64} [\w.-]{1,32}\[\d`,
  ].join('|'),
  'g',
);

/** Where the next record begins in a line that lost its line breaks, or -1. */
export function nextRecordStart(text: string, from: number): number {
  RECORD_START.lastIndex = from;
  return RECORD_START.exec(text)?.index ?? -1;
}
