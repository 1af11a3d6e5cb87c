const KLOG = /^(?:\[\w{4,7}\] )?[IWEF]\d{4} [^\]]{8,120}\] /;
/** A time, then a level, in any of the plain formats. */
const PLAIN =
  /^(?:\[?\d[\d.e+/:TZ-]{7,35}(?: [\d:.,]{8,20})?\]?\s{1,8})?(?:\[(?:[A-Z]{4,7})\](?:\[\d{1,9}\])? |(?:INFO|WARN|ERROR|FATAL|info|warn|error|fatal)\s{1,8}|[IWENC] \| )?/;
const BOOKKEEPING =
  /"(?:level|severity|ts|time|@?timestamp|caller|v|reconcileID)": ?(?:"[^"]{0,200}"|[\d.e+]{1,30}),? ?|(?<=^| )(?:level|ts|time|caller|reconcileID)=(?:"[^"]{0,200}"|\S{1,200}) ?/g;

/** A log record without its time, level and place in the source. */
export function withoutHeader(record: string): string {
  return record.replace(KLOG, '').replace(PLAIN, '').replace(BOOKKEEPING, '');
}
