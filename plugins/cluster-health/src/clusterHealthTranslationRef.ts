import { createTranslationRef } from '@backstage/core-plugin-api/alpha';

/**
 * The plugin's own words. What a cluster or a check says is not among them.
 *
 * @public
 */
export const clusterHealthTranslationRef = createTranslationRef({
  id: 'cluster-health',
  messages: {
    title: 'Cluster health',
    pages: {
      clusters: 'Clusters',
      faults: 'Fleet faults',
      history: 'History',
      operators: 'Operators',
      upgrades: 'Upgrades',
      expiries: 'Expiries',
      silences: 'Silences',
      runbooks: 'Runbooks',
      diagnose: 'Diagnose',
    },
    status: {
      critical: 'Critical',
      warning: 'Warning',
      unknown: 'Unknown',
      healthy: 'Healthy',
      info: 'Info',
    },
    flags: {
      watching: {
        label: 'Watching',
        hint: 'Something is wrong that often passes by itself. It becomes an incident if it lasts.',
      },
      unchecked: {
        label: 'Unchecked',
        hint: 'Some of what is on the cluster was not looked at, so a fault there would be missed.',
      },
      stale: {
        label: 'Stale',
        hint: 'Not current: this is the last that is known.',
      },
      partial: {
        label: 'Partial',
        hint: 'Some kinds of object were not read, so a fault could be missed.',
      },
      example: {
        label: 'Example',
        hint: 'Judged from an example file, not from a real cluster.',
      },
    },
    caveats: {
      watching: 'Not yet an incident',
      since: 'began {{time}}',
      unchecked: 'Not checked',
      andMore: '{{named}} and {{number}} more',
    },
    subjects: {
      operators: 'Operators',
      certificates: 'Certificates',
      leases: 'Leases',
      events: 'Events',
      apiServer: 'API server',
      nodes: 'Nodes',
      workloads: 'Workloads',
      dns: 'DNS',
      network: 'Pod network',
      storage: 'Storage',
      ingress: 'Ingress',
      certManager: 'cert-manager',
      gitops: 'GitOps',
      secrets: 'Secret stores',
      capacity: 'Capacity',
      addOns: 'Other add-ons',
    },
    common: {
      any: 'Any',
      cancel: 'Cancel',
      copy: 'Copy',
      copied: 'Copied',
      retry: 'Try again',
      more: 'Show all',
      less: 'Show less',
      loading: 'Loading',
      loadingAdvice:
        "Asking the portal's backend. If this takes long, check your connection.",
    },
    pager: {
      previous: 'Previous page',
      next: 'Next page',
      range: '{{first}}–{{last}} of {{total}}',
      asc: ', sorted ascending',
      desc: ', sorted descending',
    },
    failure: {
      signedOut: {
        title: 'You are signed out',
        advice: 'Your sign-in has run out. Reload the page to sign in again.',
      },
      forbidden: {
        title: 'You do not have permission',
        advice:
          "Ask the portal's administrators for cluster-health.summary.read, and for cluster-health.details.read to see objects and evidence.",
      },
      notFound: {
        title: 'Not found',
        advice:
          "Ask the portal's administrators whether the cluster-health backend plugin is installed.",
      },
      conflict: {
        title: 'This has changed since you looked',
        advice: 'Nothing was saved. The page now shows how things stand.',
      },
      refused: {
        title: 'The request was refused',
        advice: 'Correct what the message names, and try again.',
      },
      unreachable: {
        title: "The portal's backend is not answering",
        advice:
          "Check your connection, then ask the portal's administrators whether its backend is running.",
      },
    },
    missing: {
      page: 'There is no such page. Choose one above.',
      cluster:
        'No cluster that you may see has this name. Look for it under Clusters.',
      objects:
        'No objects have been read from this cluster yet. They appear here once it answers.',
      incident:
        'This incident is older than the history that is kept, or is on a cluster that you may not see. Open incidents are under Clusters.',
      runbook:
        'There is no such runbook. All of them are listed under Runbooks.',
      entity:
        'The backend does not know this entity. Check that it is still in the catalog, and that the cluster-health backend plugin is installed.',
    },
    outdated: {
      title: 'This page is not current',
      since:
        "The portal's backend last answered {{time}}, so nothing is shown as healthy.",
    },
    columns: {
      asksFor: 'Asks for',
      began: 'Began',
      cluster: 'Cluster',
      count: 'Count',
      created: 'Created',
      distribution: 'Distribution',
      entity: 'Entity',
      environment: 'Environment',
      holder: 'Holder',
      incident: 'Incident',
      kind: 'Kind',
      lasted: 'Lasted',
      lastSeen: 'Last seen',
      leaseAge: 'Last renewal',
      message: 'Message',
      name: 'Name',
      namespace: 'Namespace',
      nodes: 'Nodes ready',
      object: 'Object',
      observed: 'Observed',
      owner: 'Owner',
      reason: 'Reason',
      requester: 'Requester',
      severity: 'Severity',
      signer: 'Signer',
      state: 'State',
      status: 'Status',
      topIncident: 'Top incident',
      transitions: 'Handovers',
      version: 'Version',
      why: 'Why',
    },
    fleet: {
      cards: 'Cards',
      table: 'Table',
      search: 'Search clusters',
      searchHint: 'Name, owner or incident',
      count_one: '{{count}} cluster',
      count_other: '{{count}} clusters',
      stale: 'Unreachable or stale',
      noMatch: 'No cluster matches',
      clearFilters: 'Clear filters',
      inMemory: {
        title: 'The database is in memory',
        advice:
          'A restart loses history, silences and acknowledgements. To keep them, set backend.database.',
      },
      outdatedRole: {
        title_one: '{{count}} cluster needs the current ClusterRole',
        title_other: '{{count}} clusters need the current ClusterRole',
        advice:
          'Until then, some of what is on {{clusters}} is not checked. Run this there, with deploy/rbac.yaml of the installed release:',
      },
      empty: {
        title: 'No clusters to show',
        advice:
          "Add clusters under kubernetes.clusterLocatorMethods or clusterHealth.kubeconfig in the portal's config. If there are some, ask its administrators for the cluster-health.summary.read permission.",
      },
    },
    faults: {
      intro: 'Each open fault once, with the clusters that have it.',
      empty: {
        title: 'No open fault is known',
        advice:
          'A cluster that cannot be read reports none: look under Clusters for any that are unknown.',
      },
    },
    operators: {
      search: 'Search operators',
      searchHint: 'Name, version or state',
      truncated:
        'These are {{shown}} of {{total}} operators, trouble first. Search to see the others.',
      unreadable_one:
        'The operators of {{count}} cluster are missing or not current',
      unreadable_other:
        'The operators of {{count}} clusters are missing or not current',
      notInstalled: 'Not installed',
      empty: {
        title: 'No operators to show',
        advice:
          'This lists what the Operator Lifecycle Manager has installed, on the clusters for which you have the cluster-health.details.read permission.',
      },
    },
    facts: {
      kubernetes: 'Kubernetes {{version}}',
      nodes_one: '{{ready}} of {{count}} node ready',
      nodes_other: '{{ready}} of {{count}} nodes ready',
      share: '{{ready}} of {{total}}',
      all: 'All',
      short: 'Not all',
    },
    upgrades: {
      intro:
        "Which clusters can go to their next minor version now. A blocker does not change a cluster's status.",
      searchHint: 'Name, owner, environment or version',
      title: 'Upgrade to {{target}}',
      untitled: 'Upgrade to the next version',
      next: 'Next: {{target}}',
      states: { ready: 'Ready', blocked: 'Blocked', unknown: 'Not known' },
      clear: 'No blocker was found.',
      doubt: 'No blocker is known, but one could have been missed.',
      blockers_one: '{{count}} blocker',
      blockers_other: '{{count}} blockers',
      unlisted_one: '{{count}} more of the same sort is not listed.',
      unlisted_other: '{{count}} more of the same sorts are not listed.',
    },
    expiries: {
      intro:
        'When certificates and credentials end, soonest first. Those marked overdue should have been renewed by now.',
      unseen:
        "Certificates that are only on a node's disk or in a Secret, such as etcd's, cannot be seen from here.",
      search: 'Search expiries',
      searchHint: 'Cluster, owner or certificate',
      within: 'Ends within',
      now: 'Now',
      captured: 'Captured',
      ends: 'Ends {{time}}',
      ended: 'Ended {{time}}',
      renews: 'Renewal due {{time}}',
      overdue: 'Overdue',
      expired: 'Expired',
      unreadable_one:
        'The expiries of {{count}} cluster are missing or not current',
      unreadable_other:
        'The expiries of {{count}} clusters are missing or not current',
      none: 'No expiry is known',
      noMatch: 'No expiry matches',
    },
    platformChanges: {
      before: 'What changed before it began',
      intro:
        'Changes that touched its chain in the hour before. They are facts, and need not be its cause.',
      none: 'No change to its chain was seen in the hour before. Only the platform is followed, and only while the cluster is watched.',
      label: 'Change',
      manager: 'Field manager: {{manager}}.',
      series: '{{number}} changes, the last at {{time}}.',
      found: 'It was found at this time, and made after {{time}}.',
    },
    strip: {
      title: 'Last 24 hours',
      critical: 'critical for {{duration}}',
      warning: 'warning for {{duration}}',
      healthy: 'healthy for {{duration}}',
      unobserved: 'not observed for {{duration}}',
    },
    cluster: {
      observed: 'Observed {{time}}',
      asOf: 'As of {{time}}',
      neverObserved: 'Never observed',
      environment: 'Environment: {{environment}}',
      owner: 'Owner: {{owner}}',
      inCatalog: 'Catalog entry',
      console: 'Console',
      unreadable: 'Could not be read',
      lastKnown: 'The data is not current: incidents are the last known.',
      noIncidents: 'No open incidents.',
      moreInTimeline: 'The timeline lists them all.',
      gaps_one: '{{count}} kind was not read: see Coverage below.',
      gaps_other: '{{count}} kinds were not read: see Coverage below.',
      summaryOnly: {
        title: 'You see the summary',
        advice:
          "For explanations, evidence and objects, ask the portal's administrators for the cluster-health.details.read permission.",
      },
    },
    coverage: {
      title: 'Coverage',
      gaps: 'Not read',
      states: {
        read: 'Read',
        absent: 'Not on this cluster',
        forbidden: 'Forbidden',
        failed: 'Failed',
        'not-collected': 'Not collected',
      },
    },
    tenants: {
      title: 'Troubles by namespace',
      namespace: 'Namespace',
      found: 'In {{namespace}}: {{shown}} of {{total}}, oldest first',
      none: 'No trouble of its own is known in {{namespace}}.',
    },
    objects: {
      operators: 'Operators (CSVs)',
      certificateRequests: 'Certificate requests (CSRs)',
      leases: 'Leases',
      events: 'Warning events',
      asOf: 'As of {{time}}',
      none: 'None was found. Coverage, below, says whether they could be read.',
      search: 'Search objects',
      searchHint: 'CSVs, CSRs, leases and events',
      total: '{{total}} in all',
      matching: '{{matching}} of {{total}} found',
      noMatch: 'None matches the search.',
      phase: 'Phase: {{phase}}',
      renewedSince: '{{time}} or later',
      renewedWithin: 'Within the last {{duration}}',
      leaseAge: '{{age}} old, good for {{duration}}',
    },
    availability: {
      title: 'Time by status',
      period: 'Over the last {{duration}}',
      healthy: 'Healthy {{percent}}%',
      warning: 'Warning {{percent}}%',
      critical: 'Critical {{percent}}%',
      unobserved: 'Not observed {{percent}}%',
    },
    history: {
      title: 'Incident history',
      search: 'Search incidents',
      searchHint: 'Title, cluster or owner',
      always: 'All that is kept',
      dates: 'Between dates',
      from: 'From',
      to: 'To',
      open: 'Open',
      export: 'Export CSV',
      empty: {
        title: 'No incident matches',
        advice: 'Try fewer words, or a longer period.',
      },
    },
    notes: {
      title: 'Notes',
      none: 'Nobody has left a note.',
      field: 'Note',
      hint: 'What was it, and what fixed it?',
      add: 'Add note',
    },
    earlier: {
      title: 'Earlier occurrences',
      lasted: 'Lasted {{duration}}.',
    },
    timeline: {
      outage: 'Could not be read',
      recovery: 'The API server could be read again, after {{duration}}.',
      title: 'Timeline',
      range: 'Period',
      activity: 'Activity',
      changes: 'Platform changes',
      unobserved: 'Not observed',
      unobservedFor:
        'For {{duration}} of this period, the cluster was not observed.',
      empty: 'Nothing was recorded in this period.',
    },
    incident: {
      runbook: 'Runbook',
      since: 'Began {{time}}',
      ended: 'Ended {{time}}',
      cluster: 'Cluster: {{cluster}}',
      reach: 'Reach',
      silenced: 'Silenced',
      more_one: '{{count}} more incident',
      more_other: '{{count}} more incidents',
      index: 'Open incidents',
      merged: 'This turned out to be part of another incident',
      openMerged: 'Open that incident',
      evidence: 'Evidence',
      allEvidence: 'Show all {{total}}',
      lessEvidence: 'Show less',
      log: 'Log',
      logLine: 'Log line {{line}}',
      affected: 'Affected entities',
      noneAffected:
        'No catalog entity that you may see is linked to what this incident touches.',
    },
    graph: {
      title: 'Causal chain',
      cause: 'Cause: {{kind}}',
      effectsOf: 'Effects of {{name}}',
      more: 'Show {{number}} more',
      fewer: 'Show fewer',
      unlisted_one: '{{count}} further symptom is not drawn.',
      unlisted_other: '{{count}} further symptoms are not drawn.',
    },
    changes: {
      title: 'Changes',
      opened: 'Opened',
      changed: 'Changed',
      resolved: 'Resolved',
      merged: 'Merged',
      reopened: 'Reopened',
      acknowledged: 'Acknowledged',
      withdrawn: 'Acknowledgement withdrawn',
      by: 'by {{user}}.',
      takenFrom: 'by {{user}}, who took over from {{holder}}.',
      withdrawnFrom: 'by {{user}}. It was made by {{holder}}.',
    },
    muting: {
      acknowledged: 'Acknowledged by {{user}} {{time}}.',
      silenced: 'Silenced by {{user}} {{time}}.',
      ends: 'Ends {{time}}.',
      cluster: 'Nobody is notified of this cluster until {{time}}.',
    },
    mute: {
      acknowledge: {
        action: 'Acknowledge',
        effect: 'Tells everyone who sees the incident that you are on it.',
      },
      silence: {
        action: 'Silence',
        effect:
          'A silenced incident stays visible and is marked, but nobody is notified of it.',
      },
      withdraw: 'Unacknowledge',
      takeOver: 'Take over',
      held: 'Someone is on it already',
      faults: {
        comment: 'Shorten the comment to {{limit}} characters.',
        past: 'This would end in the past.',
        beforeStart: 'Until must be later than Starts.',
        far: 'It must end within {{days}} days.',
      },
      manage: 'Manage silences',
      comment: 'Comment',
      length: 'Duration',
      custom: 'Until a set time',
      until: 'Until',
      forbidden:
        "Ask the portal's administrators for the cluster-health.silence permission on every cluster that this covers.",
      notFound:
        'What it names no longer exists, or is not yours to see. Check the name, or reload the page.',
    },
    silences: {
      add: 'New silence',
      end: 'End silence',
      oneIncident: 'One incident',
      period: 'From {{from}} until {{until}}.',
      cancelled: 'Cancelled {{time}}, before it began.',
      addedBy: 'Added by {{user}}.',
      endedBy: 'Ended by {{user}}.',
      faults: {
        cluster: 'No cluster that you may silence has this name.',
        clusters:
          'Several clusters have this title. Type one of their names: {{names}}',
        check: 'There is no such check. Pick one from the list.',
        namespace:
          'A namespace has lower-case letters, digits and hyphens, and no wildcards.',
      },
      clusterAdvice:
        'Name a cluster. An incident must match all that you fill in.',
      empty: 'There are no silences.',
      emptyAdvice:
        'Add one before planned maintenance, or silence an incident from its page.',
      matchers: { cluster: 'Cluster', check: 'Check', namespace: 'Namespace' },
      matcherAdvice:
        'Fill in at least one of these three. An incident must match all that you fill in.',
      starts: 'Starts',
      startsAdvice: 'In your time zone. Leave it empty to start now.',
      states: { active: 'Active', pending: 'Scheduled', expired: 'Ended' },
    },
    runbook: {
      search: 'Search runbooks',
      forIncident: 'For this incident on {{cluster}}',
      resolved: 'This incident on {{cluster}} is over',
      resolvedAdvice:
        'It ended {{time}}, so these steps may no longer be needed.',
      gone: 'The incident is gone',
      goneAdvice:
        'It is older than the history that is kept, or is on a cluster that you may not see. These are the general steps.',
      filled:
        'Names are filled in where they are known. Replace any word in CAPITALS before you run a command.',
      unfilled:
        'Replace the words in CAPITALS before you run a command. Opened from an incident, the commands have its names filled in.',
    },
    diagnose: {
      intro:
        'Find the root cause in a dump or a log, with no access to its cluster. The portal keeps neither the input nor the report, which stays in this tab until you close it or start a new one.',
      drop: 'Drop a file here, or choose one',
      formats:
        'A must-gather, support bundle or Insights archive (.tar, .tar.gz, .zip), kubectl JSON or YAML, or a log',
      several:
        'Several files are diagnosed as a cluster each. To have a dump and its logs judged together, pack them in one archive.',
      oneFile: {
        title: 'A folder cannot be sent',
        advice: 'Pack it first: tar czf dump.tar.gz FOLDER',
      },
      paste: 'Or paste a log or kubectl output',
      submit: 'Diagnose',
      pastedName: 'Pasted text',
      sending: 'Sending {{name}}: {{percent}}%',
      judging: 'Diagnosing {{name}}',
      place: '(file {{at}} of {{of}})',
      report: 'Diagnosis',
      inputs: 'Inputs',
      notDiagnosed: '{{name}} was not diagnosed',
      tooLarge:
        'It is larger than the {{limit}} that this portal takes, so it was not sent. Compress it, or run cluster-health diagnose on your own machine.',
      notKept:
        'This browser could not store the report, so a reload will lose it.',
      copy: 'Copy as Markdown',
      again: 'Diagnose another',
      forbidden:
        "Ask the portal's administrators for the cluster-health.diagnose permission, or run cluster-health diagnose on your own machine.",
      unreachable:
        "The portal's backend gave no diagnosis. Try again. A proxy may cut off a large file: then run cluster-health diagnose on your own machine.",
    },
    home: {
      clusters: 'Your clusters',
      services: 'Your services',
      more: 'and {{number}} more, none of them worse',
      fleet: 'All clusters',
      empty:
        'You and your groups own no monitored cluster, and no service that is linked to one.',
      impact: {
        affected: 'Affected',
        possible: 'May be affected',
        unknown: 'Not known',
        unproven: 'Not fully checked',
        unaffected: 'Not affected',
      },
    },
    entity: {
      clusters: 'Clusters that it relies on',
      ask: 'The cluster is looked after by {{owner}}.',
      affected: {
        title_one: 'A platform incident affects this',
        title_other: '{{count}} platform incidents affect this',
        advice:
          'If it is failing, the platform may be why. Check with the team that runs the cluster before you search your own code.',
      },
      unaffected: {
        title: 'No platform incident affects this',
        advice:
          'If it is failing, look at its own logs and latest changes first.',
        elsewhere:
          'A cluster that it relies on has trouble, but that does not reach its namespaces or operators.',
      },
      possible: {
        title_one: 'A platform incident may affect this',
        title_other: '{{count}} platform incidents may affect this',
        advice:
          'If it is failing, see whether the fault fits before you search your own code.',
      },
      unproven: {
        title: 'No platform incident is known to affect this',
        watching:
          'A fault is being watched on a cluster that it relies on. It is not yet an incident, and may affect this.',
        unchecked:
          'Some of what is on its clusters was not looked at, so a fault there would be missed: {{subjects}}.',
      },
      unknown: {
        title: 'It is not known whether the platform affects this',
        advice:
          'What is known of {{clusters}} is not current or not complete. Ask the team that runs the platform.',
      },
      unmatched_one:
        'It names the cluster {{clusters}}, but no cluster that you may see has that name.',
      unmatched_other:
        'It names the clusters {{clusters}}, but no cluster that you may see has those names.',
      unlinked: {
        title: 'Not linked to a cluster',
        cluster:
          "No monitored cluster has this entity's name. In its catalog-info.yaml, give the name that the Cluster health page shows:",
        service:
          'To see the platform incidents that affect it, say where it runs in its catalog-info.yaml, as below. A dependsOn relation to the Resource of a cluster also links it.',
        permission:
          'If it is linked already, the cluster is not monitored or you may not see it.',
      },
    },
  },
});
