/** A list of strings and of text without brackets: `fieldsV1` nests only objects. */
const MANAGED_FIELDS =
  /,"managedFields":\[[^"[\]]*(?:"[^"\\]*(?:\\.[^"\\]*)*"[^"[\]]*)*\]/;
/** Longer texts gain little, and the pattern needs stack for each string that it passes. */
const LONGEST = 64 * 1024;

/** Nothing reads `managedFields`, and its many small objects are half the cost of parsing a lease's renewal. */
export function withoutManagedFields(json: string): string {
  return json.length > LONGEST ? json : json.replace(MANAGED_FIELDS, '');
}
