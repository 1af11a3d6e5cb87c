export function covering(kind: string, state: string, detail?: RegExp) {
  return expect.arrayContaining([
    expect.objectContaining({
      kind,
      state,
      ...(detail && { detail: expect.stringMatching(detail) }),
    }),
  ]);
}

/** Matches a list of incidents with exactly these checks, in any order. */
export function raisedBy(...checks: string[]) {
  const sorted = list => JSON.stringify([...list].sort());
  return {
    asymmetricMatch: incidents =>
      sorted(incidents.map(each => each.check)) === sorted(checks),
    toString: () => `raisedBy(${checks})`,
    toJSON: () => `raisedBy(${checks})`,
  };
}

export const HEALTHY = { status: 'healthy', partial: false, incidents: [] };

export const CSV_FAILED = {
  status: expect.stringMatching(/warning|critical/),
  incidents: raisedBy('csv-failed'),
};
