/**
 * `GET /runbooks/:id`. The query `incident=ID`, or one `value.NAME=TEXT` for
 * each placeholder, fills in the commands.
 *
 * @public
 */
export interface Runbook {
  id: string;
  title: string;
  markdown: string;
}

/**
 * `GET /runbooks`.
 *
 * @public
 */
export interface RunbookList {
  runbooks: Pick<Runbook, 'id' | 'title'>[];
}
