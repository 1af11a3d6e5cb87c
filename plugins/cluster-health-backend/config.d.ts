export interface Config {
  clusterHealth?: {
    /** Path of a kubeconfig. Every context in it is watched as a cluster. */
    kubeconfig?: string;
    /** Data that has not been current for this long is stale. Default: 90. */
    staleAfterSeconds?: number;
    /** How long a cluster that its source stops listing shows as stale, before it is forgotten. Default: 86400. */
    forgetAfterSeconds?: number;
    /** Further namespaces that count as the platform; a last `*` matches any ending. */
    platformNamespaces?: string[];
    /** Read webhook failure counters and calls to deprecated APIs from `/metrics`. Default: true. */
    metrics?: boolean;
    /** Read the end of the log of a pod that an incident points at, and show termination messages. Default: false. */
    podLogs?: boolean;
    /** Settings by check id, for every cluster. */
    checks?: {
      [checkId: string]: {
        /** Set to false to turn the check off. */
        enabled?: boolean;
        /** How long a fault must last before it raises an incident. */
        graceSeconds?: number;
        /** Replaces the severity of the check's warning and critical findings. */
        severity?: 'info' | 'warning' | 'critical';
        /**
         * The team's own runbook. It may hold {{cluster}}, {{check}}, {{incident}},
         * {{severity}}, {{kind}}, {{namespace}} and {{name}}.
         */
        runbookUrl?: string;
      };
    };
    /** Checks on a custom resource, each by a `condition` or by CEL expressions. A change takes a restart. */
    resourceChecks?: Array<{
      /** Lower-case letters, digits and single dashes, starting with a letter. `checks` knows the check by it. */
      id: string;
      /** Group and version, such as cert-manager.io/v1. */
      apiVersion: string;
      kind: string;
      /** The resource's name in the API. Default: the regular plural of the kind. */
      plural?: string;
      /** The condition's type, such as Ready. */
      condition?: string;
      /** The status of the condition that is a fault. Default: False and Unknown. */
      status?: 'True' | 'False' | 'Unknown' | boolean;
      /** CEL that is true of an object that has failed, such as `status.phase == 'Failed'`. */
      failed?: string;
      /** CEL that is true of an object that is changing. That is a fault once `graceSeconds` are over. */
      inProgress?: string;
      /** CEL that is true of a healthy object. Any other is at fault. */
      current?: string;
      /** The incident's title. It may hold {{name}}, {{namespace}}, and CEL in double braces. */
      title?: string;
      /** Judge only the objects in these; a last `*` matches any ending. Default: all. */
      namespaces?: string[];
      /** Objects whose incident this one joins, if they are at fault too. */
      dependsOn?: Array<{
        /** Needed for a kind that no check reads, or whose name several groups have. */
        apiVersion?: string;
        kind: string;
        /** Default: the object's own. Empty for a cluster-scoped custom resource. */
        namespace?: string;
        /** As in `title`, such as "{{spec.storageLocation}}". */
        name: string;
      }>;
      /** How long the fault must have lasted. Default: 900. */
      graceSeconds?: number;
      /** Default: warning. */
      severity?: 'info' | 'warning' | 'critical';
      /** Markdown that starts with `# Title`, for the portal's runbook page. */
      runbook?: string;
      /** A link to use in its place, as in `checks`. */
      runbookUrl?: string;
    }>;
    history?: {
      /** How long resolved incidents, changes and past status are kept. Default: 90. */
      retentionDays?: number;
      /** A fault that returns within this time reopens its incident. Default: 900. */
      reopenWithinSeconds?: number;
    };
    /** Limits of the Diagnose page, for each replica. */
    uploads?: {
      /** Default: 1024. */
      maxMegabytes?: number;
      /** Default: 2. */
      maxConcurrent?: number;
      /** Default: 300. */
      timeoutSeconds?: number;
    };
    /** Without this key, owners get warnings and worse in their inbox. */
    notifications?: {
      /** Set to false to send nothing at all. */
      enabled?: boolean;
      /** Set to false to leave out Backstage's own notifications. */
      backstage?: boolean;
      /** Default: warning for Backstage's notifications, critical for Alertmanager and notifiers. */
      minSeverity?: 'info' | 'warning' | 'critical';
      /** The group or user to notify when there is no owner, or the owner reaches nobody. */
      fallback?: string;
      /** Notified beside the cluster's owner, of incidents that affect the operator. */
      operatorOwners?: Array<{
        /** Its name without a version. */
        operator: string;
        /** A group, a user, or any entity whose owner is meant. */
        owner: string;
      }>;
      /** How long a new incident waits for others that could share a digest. Default: 5. */
      groupWaitSeconds?: number;
      /** How long a cluster must stay stale or unknown before that notifies. Default: 300. */
      unreadableAfterSeconds?: number;
      /** One check on this many of a recipient's clusters makes one digest. Default: 5. */
      digestThreshold?: number;
      alertmanager?: {
        /** Every instance, not a load balancer. */
        urls: string[];
        /**
         * Sent with each request, such as Authorization.
         * @deepVisibility secret
         */
        headers?: { [name: string]: string };
        /** Added to every alert. */
        labels?: { [name: string]: string };
        /** Default: that of `notifications`, else critical. */
        minSeverity?: 'info' | 'warning' | 'critical';
        /** How often open alerts are sent again. Default: 60. */
        resendSeconds?: number;
        /** Send an alert that always fires, for a dead man's switch. Default: false. */
        watchdog?: boolean;
      };
    };
    /** For `catalogModuleClusterHealth`, which registers the clusters in the catalog. */
    entityProvider?: {
      /** Owns the clusters whose entry in `clusters` names no owner. Default: unknown. */
      owner?: string;
    };
    /** Settings for single clusters. An entry with a `url` or a `pushSubject` defines a cluster by itself. */
    clusters?: Array<{
      /** The cluster's name in the Kubernetes plugin, or its kubeconfig context. */
      name: string;
      /** Set to false to leave the cluster out. */
      enabled?: boolean;
      title?: string;
      /** Entity reference of a group or user. Default: the owner of the cluster's entity. */
      owner?: string;
      /** The cluster's Resource, of type kubernetes-cluster. Default: the one with the cluster's name. */
      entityRef?: string;
      environment?: string;
      consoleUrl?: string;
      /** The `--context` of runbook commands. Default: the cluster's name. */
      kubectlContext?: string;
      /** The API server's address. */
      url?: string;
      /**
       * A token for this plugin alone.
       * @visibility secret
       */
      serviceAccountToken?: string;
      /** A file with such a token, read again as it rotates. */
      serviceAccountTokenFile?: string;
      /** Base64 of the PEM certificates that sign the API server's. This and the next two count only beside a `url` or a token. */
      caData?: string;
      caFile?: string;
      skipTLSVerify?: boolean;
      /**
       * For a cluster that runs `cluster-health push`: the subject of the one token in
       * `backend.auth.externalAccess` that may write it. That token must be restricted
       * to the permission cluster-health.push.
       */
      pushSubject?: string;
      metrics?: boolean;
      podLogs?: boolean;
      /** Added to the fleet's. */
      platformNamespaces?: string[];
      /** Laid over the fleet's, key by key. */
      checks?: {
        [checkId: string]: {
          enabled?: boolean;
          graceSeconds?: number;
          severity?: 'info' | 'warning' | 'critical';
          runbookUrl?: string;
        };
      };
    }>;
  };
}
