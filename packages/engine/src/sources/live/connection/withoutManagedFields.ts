/** A list of strings and of text without brackets: `fieldsV1` nests only objects. */
const MANAGED_FIELDS =
  /,"managedFields":\[[^"[\]]*(?:"[^"\\]*(?:\\.[^"\\]*)*"[^"[\]]*)*\]/g;

/** No check reads `managedFields`, and its many small objects are half the cost of parsing a lease or a workload. */
export function withoutManagedFields(json: string): string {
  try {
    return json.replace(MANAGED_FIELDS, '');
  } catch {
    // The pattern needs stack for each string that it passes.
    return json;
  }
}
