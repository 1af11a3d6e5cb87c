import { UNMARKED_UTF16 } from '../../encoding';
import { looksLikeLog } from '../../log';
import { InputError, UnreadTextError } from '../input/InputError';
import { POD_LOG_START } from './PodLogSections';

export interface Sniffed {
  format: 'json' | 'yaml' | 'printed' | 'log';
  /** How many characters of prompts and remarks come first. */
  skip: number;
}

const PREAMBLE_LINES = 200;

export const JSON_START = /^\s*(?:\{|\[\s*(?:[{\]]|$))/;
const JSON_OBJECTS = /"(?:metadata|items|Items|ObjectMeta|apiVersion)"\s*:/;
const JSON_RECORD =
  /^\s*\{\s*"(?:level|ts|time|timestamp|@timestamp|msg|log|severity|caller)"/;
const YAML_KEY =
  /^\s*(?:- +)?\{?\s*["']?(?!error|warning)[a-z]\w*["']?\s*:(?:\s|$)|^\s*-\s*$/;
const YAML_OBJECTS =
  /^\s*(?:- +)?["']?(?:apiVersion|items|metadata)["']?\s*:|\{\s*apiVersion:/m;
const PROMPT =
  /\b(?:kubectl|kubecolor|oc|k)(?:\.exe)? (?:.{0,200} )?(?:get|cluster-info)\b/;
/** What kubectl itself logs before its output. */
const CLIENT_NOISE =
  /\b(?:request|memcache|warnings|loader|gcp|azure|cached_discovery)\.go:\d+\]/;
/** The start of a log's record, other than those. */
export const LOG_RECORD = new RegExp(
  String.raw`(?:[IWEF]\d{4} \d\d:|time="|ts=|\{"(?:level|ts|time|@?timestamp|msg|log|severity|caller)":|\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:|[A-Z][a-z]{2} [ \d]\d \d\d:|\[pod/)(?!.{0,60}${CLIENT_NOISE.source})`,
);
const DESCRIBE = /^\s*Name: +\S+\s*$/;
const TABLE =
  /^\s*(?:NAMESPACE|NAME|LAST SEEN)(?:(?: {2,}|\t)[A-Z][A-Z() -]{0,40}?)(?:\s|$)/;
const LOGS_COMMAND = /\b(?:kubectl|oc|k) (?:.{0,200} )?logs\b/;
export const CLIENT_ERROR =
  /^(?:error: |Error from server|No resources found|The connection to the server|Unable to connect to the server)/;

function isBinary(head: string): boolean {
  const sample = head.slice(0, 2000);
  // eslint-disable-next-line no-control-regex
  const odd = sample.match(/[\0-\x08\x0e-\x1a\ufffd]/g) ?? [];
  return odd.length > sample.length / 8;
}

function isRecordOfLog(line: string): boolean {
  const isWhole = /^\s*\{/.test(line) && line.trimEnd().endsWith('}');
  return (
    JSON_RECORD.test(line) ||
    (isWhole &&
      !/"(?:metadata|items|Items|ObjectMeta)"\s*:/.test(line) &&
      looksLikeLog(line))
  );
}

/** The messages that a failed kubectl left where its output should be. */
export function clientErrorsIn(head: string): string[] {
  const lines = head.split('\n', PREAMBLE_LINES);
  return lines.slice(0, 5).some(line => CLIENT_ERROR.test(line))
    ? lines.filter(line => CLIENT_ERROR.test(line))
    : [];
}

/** Decides from its start what a text is. Whatever is not objects may be a log. */
export function sniff(head: string): Sniffed {
  if (!head.trim()) throw new InputError('is empty');
  if (UNMARKED_UTF16.pattern.test(head))
    throw new UnreadTextError(UNMARKED_UTF16.problem, UNMARKED_UTF16.advice);
  if (isBinary(head))
    throw new InputError(
      'is binary: neither text nor a .tar, .tar.gz or .zip archive',
    );

  const hasJson = JSON_OBJECTS.test(head);
  const hasYaml = YAML_OBJECTS.test(head.replace(/\n\s+/g, '\n'));
  let isPrinted = false;
  let skip = 0;
  for (const line of head.split('\n', PREAMBLE_LINES)) {
    if (line.startsWith(POD_LOG_START)) return { format: 'json', skip };
    if (
      DESCRIBE.test(line) &&
      /^ *(?:Labels|Annotations|Namespace):/m.test(head)
    ) {
      isPrinted = true;
      break;
    }
    isPrinted ||= TABLE.test(line);
    if (isRecordOfLog(line)) break;
    if (JSON_START.test(line)) {
      if (!hasJson && hasYaml) return { format: 'yaml', skip };
      if (hasJson || !looksLikeLog(head)) return { format: 'json', skip };
    }
    if (hasYaml && YAML_KEY.test(line)) return { format: 'yaml', skip };
    const isRemark =
      /^\s*(?:#|\/\/)/.test(line) ||
      PROMPT.test(line) ||
      CLIENT_NOISE.test(line);
    if (!isRemark && !isPrinted && looksLikeLog(line)) break;
    skip += line.length + 1;
  }
  const format = isPrinted && !LOGS_COMMAND.test(head) ? 'printed' : 'log';
  return { format, skip: 0 };
}
