import { groupsOf } from '../../core/collections';
import { Printed, Row } from '../../core/Printed';
import {
  CatalogSource,
  ClusterCatalog,
  ClusterExtension,
  ClusterServiceVersion,
  InstallPlan,
  Subscription,
} from './kinds';
import { operatorName } from './operators';

const CSV_NAME = /[a-z][\w-]*(?:\.v?\d|-v?\d+\.\d)[\w.+-]*|packageserver/;

/** OLM copies a CSV into every namespace that it serves, and a row does not tell a copy from the original. */
function withoutCopies(rows: readonly Row[]): Row[] {
  return groupsOf(rows, row => `${row.TABLE}/${row.NAME}/${row.PHASE}`).map(
    copies => {
      const [word] = operatorName(copies[0].NAME ?? '').split('-');
      const homes = copies.filter(({ NAMESPACE = '' }) =>
        NAMESPACE.includes(word),
      );
      return (
        homes[0] ??
        copies.find(row =>
          /^(openshift-)?operators$/.test(row.NAMESPACE ?? ''),
        ) ??
        copies[0]
      );
    },
  );
}

export const printed: Printed[] = [
  {
    kind: ClusterServiceVersion,
    names: ['csvs'],
    columns: [
      'NAME DISPLAY VERSION REPLACES PHASE',
      'NAME DISPLAY VERSION RELEASE REPLACES PHASE',
    ],
    cells: {
      NAME: CSV_NAME,
      VERSION: /(?:\d+\.\d+\.\S+)?/,
      RELEASE: /(?:\d\S*)?/,
      REPLACES: /(?:[a-z]\S*)?/,
      PHASE:
        /Pending|InstallReady|Installing|Succeeded|Failed|Unknown|Replacing|Deleting/,
    },
    fields: { VERSION: 'spec.version', REPLACES: 'spec.replaces' },
    knownBy:
      /^(?:Requirement Status|requirementStatus):|\b(?:RequirementsUnknown|RequirementsNotMet|AllRequirementsMet|InstallWaiting|InstallCheckFailed|InstallSucceeded|NeedsReinstall|\w+OperatorGroups?)$/m,
    hides: 'an install that starts over and over',
    select: withoutCopies,
  },
  {
    kind: Subscription,
    names: ['sub', 'subs'],
    columns: ['NAME PACKAGE SOURCE CHANNEL'],
    knownBy:
      /^(?=[^]*\b(?:CatalogSourcesUnhealthy|ResolutionFailed|InstallPlanPending|BundleUnpacking|BundleUnpackFailed|currentCSV)\b)(?:[^]*?\bsubscription\s([a-z0-9][\w.-]*)\s(?:exists|requires))?/,
  },
  {
    kind: InstallPlan,
    names: ['ip'],
    columns: ['NAME CSV APPROVAL APPROVED'],
    fromRow: ({ CSV }) => ({ spec: { clusterServiceVersionNames: [CSV] } }),
    knownBy: /^(?:Bundle Lookups|bundleLookups|catalogSources):/m,
  },
  {
    kind: CatalogSource,
    names: ['catsrc'],
    columns: ['NAME DISPLAY TYPE PUBLISHER AGE'],
    cells: {
      TYPE: /grpc|internal|configmap/,
      PUBLISHER: /(?:\S+(?: \S+){0,5}?)??/,
    },
    knownBy:
      /^(?=[^]*(?:Last Observed State|lastObservedState):)(?:[^]*?[aA]ddress: ([\w-]+)\.[\w-]+\.svc)?/,
  },
  {
    kind: ClusterExtension,
    columns: ['NAME INSTALLED_BUNDLE VERSION INSTALLED PROGRESSING AGE'],
    cells: {
      INSTALLED_BUNDLE: /(?:[a-z]\S*)?/,
      VERSION: /(?:\d\S*)?/,
      INSTALLED: /True|False/,
    },
    trouble: ({ INSTALLED }) =>
      INSTALLED === 'True' ? undefined : { fault: 'is not installed' },
    fromRow: () => undefined,
  },
  {
    kind: ClusterCatalog,
    columns: ['NAME LASTUNPACKED SERVING AGE'],
    cells: { LASTUNPACKED: /(?:\d\w+)?/, SERVING: /True|False/ },
    trouble: ({ SERVING }) =>
      SERVING === 'True' ? undefined : { fault: 'is not serving' },
    fromRow: () => undefined,
  },
];
