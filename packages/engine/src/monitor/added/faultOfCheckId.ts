/** Why an added check cannot have this id. */
export function faultOfCheckId(id: string): string | undefined {
  if (!/^[a-z][a-z\d]*(-[a-z\d]+)*$/.test(id))
    return `The check id '${id}' must be lower-case letters, digits and single dashes, and start with a letter`;
  // Notices and silences know a cluster that cannot be read by this one.
  return id === 'cluster-unreadable'
    ? `The check id '${id}' is taken`
    : undefined;
}
