const RECORD =
  /[IWEF][01]\d[0-3]\d \d\d:\d\d:\d\d|\b(?:time|ts)="?\d{4}-\d\d-\d\d|\blevel=\w+ |\[(?:INFO|WARNING|ERROR|FATAL)\] plugin\/|^1\.\d{1,20}e\+09\s|^.{0,200}?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d\S*\s|^[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d|^\{.{0,300}?"(?:msg|ts|level|severity|log)":/m;

/** Whether the start of a text holds a record in one of the formats that `LogReader` reads. */
export function looksLikeLog(start: string): boolean {
  return RECORD.test(start);
}
