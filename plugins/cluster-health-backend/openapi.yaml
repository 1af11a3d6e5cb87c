openapi: 3.1.0
info:
  title: Cluster Health
  version: '1'
  description: The API of the Cluster Health backend plugin. Later versions may add fields, parameters and routes.
  license:
    name: Apache-2.0
    identifier: Apache-2.0
servers:
  - url: /api/cluster-health
security:
  - backstageToken: []
paths:
  /clusters:
    get:
      operationId: listClusters
      summary: The clusters that the caller may read
      parameters:
        - name: search
          in: query
          allowReserved: true
          description: Only clusters with each of these words in their name, title, environment, owner or open incidents' titles
          schema: { $ref: '#/components/schemas/Search' }
        - name: view
          in: query
          allowReserved: true
          description: Only what cards need
          schema:
            type: string
            enum: [summary]
      responses:
        '200':
          description: The clusters that the caller may read
          content:
            application/json:
              schema:
                anyOf:
                  - { $ref: '#/components/schemas/Report' }
                  - { $ref: '#/components/schemas/SummaryReport' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{name}:
    get:
      operationId: getCluster
      summary: One cluster
      parameters:
        - name: name
          in: path
          required: true
          description: The cluster's name
          schema: { type: string }
        - name: view
          in: query
          allowReserved: true
          description: Only what cards need
          schema:
            type: string
            enum: [summary]
      responses:
        '200':
          description: One cluster
          content:
            application/json:
              schema:
                anyOf:
                  - { $ref: '#/components/schemas/ClusterHealth' }
                  - { $ref: '#/components/schemas/ClusterSummary' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{name}/objects:
    get:
      operationId: getClusterObjects
      summary: A cluster's CSVs, CSRs, leases and events
      parameters:
        - name: name
          in: path
          required: true
          description: The cluster's name
          schema: { type: string }
        - name: search
          in: query
          allowReserved: true
          description: Only rows with each of these words
          schema: { $ref: '#/components/schemas/Search' }
        - name: table
          in: query
          allowReserved: true
          description: Only this table's rows
          schema: { $ref: '#/components/schemas/ObjectTableName' }
        - name: sort
          in: query
          allowReserved: true
          description: By default, and in a table without that column, trouble comes first
          schema: { $ref: '#/components/schemas/ObjectColumn' }
        - name: order
          in: query
          allowReserved: true
          description: Of `sort`; by default, ascending
          schema: { type: string, enum: [asc, desc] }
        - name: offset
          in: query
          allowReserved: true
          description: How many rows of each table to skip
          schema: { $ref: '#/components/schemas/Offset' }
        - name: limit
          in: query
          allowReserved: true
          description: Rows of each table; by default, 200
          schema: { $ref: '#/components/schemas/Limit' }
      responses:
        '200':
          description: A cluster's CSVs, CSRs, leases and events
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ClusterObjects' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{name}/timeline:
    get:
      operationId: getTimeline
      summary: A cluster's incidents and activity over time
      parameters:
        - name: name
          in: path
          required: true
          description: The cluster's name
          schema: { type: string }
        - name: from
          in: query
          allowReserved: true
          description: By default, 24 hours before `to`
          schema: { $ref: '#/components/schemas/QueryTime' }
        - name: to
          in: query
          allowReserved: true
          description: By default, now
          schema: { $ref: '#/components/schemas/QueryTime' }
      responses:
        '200':
          description: A cluster's incidents and activity over time
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Timeline' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{name}/namespaces/{namespace}:
    get:
      operationId: getNamespaceTroubles
      summary: A tenant's own troubles, whether or not each is listed as an incident
      parameters:
        - name: name
          in: path
          required: true
          description: The cluster's name
          schema: { type: string }
        - name: namespace
          in: path
          required: true
          schema: { type: string }
      responses:
        '200':
          description: The troubles, of which an unknown namespace has none
          content:
            application/json:
              schema: { $ref: '#/components/schemas/NamespaceTroubles' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{name}/availability:
    get:
      operationId: getAvailability
      summary: How a cluster spent the last 30 days
      parameters:
        - name: name
          in: path
          required: true
          description: The cluster's name
          schema: { type: string }
      responses:
        '200':
          description: The share of time in each status
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Availability' }
        default: { $ref: '#/components/responses/Error' }
  /incidents:
    get:
      operationId: listIncidents
      summary: The fleet's open and past incidents, newest first
      parameters:
        - name: search
          in: query
          allowReserved: true
          description: Only those with each of these words in a title that they had, or in their cluster's name, title, environment or owner
          schema: { $ref: '#/components/schemas/Search' }
        - name: cluster
          in: query
          allowReserved: true
          description: Only this cluster's
          schema: { type: string }
        - name: from
          in: query
          allowReserved: true
          description: Only those that were open at or after this time
          schema: { $ref: '#/components/schemas/QueryTime' }
        - name: to
          in: query
          allowReserved: true
          description: Only those that began by this time
          schema: { $ref: '#/components/schemas/QueryTime' }
        - name: offset
          in: query
          allowReserved: true
          description: How many to skip
          schema: { $ref: '#/components/schemas/Offset' }
        - name: limit
          in: query
          allowReserved: true
          description: By default, 100
          schema: { $ref: '#/components/schemas/Limit' }
      responses:
        '200':
          description: A page of incidents
          content:
            application/json:
              schema: { $ref: '#/components/schemas/IncidentHistory' }
        default: { $ref: '#/components/responses/Error' }
  /incidents/{id}:
    get:
      operationId: getIncident
      summary: An open or past incident
      parameters:
        - name: id
          in: path
          required: true
          description: The incident's id
          schema: { type: string }
      responses:
        '200':
          description: An open or past incident
          content:
            application/json:
              schema: { $ref: '#/components/schemas/IncidentRecord' }
        default: { $ref: '#/components/responses/Error' }
  /incidents/{id}/acknowledgement:
    put:
      operationId: acknowledgeIncident
      summary: Acknowledge an open incident
      parameters:
        - name: id
          in: path
          required: true
          description: The incident's id
          schema: { type: string }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/AcknowledgementRequest' }
      responses:
        '200':
          description: The acknowledgement
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Muting' }
        default: { $ref: '#/components/responses/Error' }
    delete:
      operationId: withdrawAcknowledgement
      summary: Withdraw an acknowledgement
      parameters:
        - name: id
          in: path
          required: true
          description: The incident's id
          schema: { type: string }
        - name: holder
          in: query
          description: Whose it is meant to be. If someone else has taken it over, the answer is 409.
          allowReserved: true
          schema: { type: string }
      responses:
        '204':
          description: Withdrawn
        default: { $ref: '#/components/responses/Error' }
  /incidents/{id}/notes:
    post:
      operationId: addNote
      summary: Leave a note on an open or past incident
      parameters:
        - name: id
          in: path
          required: true
          description: The incident's id
          schema: { type: string }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                comment: { $ref: '#/components/schemas/Comment' }
              required: [comment]
              additionalProperties: { $ref: '#/components/schemas/NoSuchField' }
      responses:
        '201':
          description: The note
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Note' }
        default: { $ref: '#/components/responses/Error' }
  /fleet/faults:
    get:
      operationId: listFleetFaults
      summary: Each open fault once, with its clusters
      responses:
        '200':
          description: Each open fault once, with its clusters
          content:
            application/json:
              schema: { $ref: '#/components/schemas/FleetFaults' }
        default: { $ref: '#/components/responses/Error' }
  /fleet/operators:
    get:
      operationId: getOperatorMatrix
      summary: Each operator's version and state by cluster
      responses:
        '200':
          description: Each operator's version and state by cluster
          content:
            application/json:
              schema: { $ref: '#/components/schemas/OperatorMatrix' }
        default: { $ref: '#/components/responses/Error' }
  /fleet/expiries:
    get:
      operationId: listExpiries
      summary: The fleet's certificates and credentials, soonest to end first
      parameters:
        - name: cluster
          in: query
          allowReserved: true
          description: Only this cluster's
          schema: { type: string }
        - name: search
          in: query
          allowReserved: true
          description: Only those with each of these words in what they are, their object, or their cluster's name, title, environment or owner
          schema: { $ref: '#/components/schemas/Search' }
        - name: withinDays
          in: query
          allowReserved: true
          description: Only those that end within this many days, or have ended
          schema: { type: integer, minimum: 0, maximum: 100000 }
        - name: offset
          in: query
          allowReserved: true
          description: How many to skip
          schema: { $ref: '#/components/schemas/Offset' }
        - name: limit
          in: query
          allowReserved: true
          description: By default, 100
          schema: { $ref: '#/components/schemas/Limit' }
      responses:
        '200':
          description: The fleet's certificates and credentials, soonest to end first
          content:
            application/json:
              schema: { $ref: '#/components/schemas/FleetExpiries' }
        default: { $ref: '#/components/responses/Error' }
  /fleet/upgrades:
    get:
      operationId: listUpgrades
      summary: Whether each cluster can go to its next minor version
      parameters:
        - name: cluster
          in: query
          allowReserved: true
          description: Only this cluster's
          schema: { type: string }
        - name: search
          in: query
          allowReserved: true
          description: Only those with each of these words in their name, title, environment, owner, distribution or version
          schema: { $ref: '#/components/schemas/Search' }
        - name: state
          in: query
          allowReserved: true
          description: Only those in this state
          schema: { type: string, enum: [ready, blocked, unknown] }
        - name: sort
          in: query
          allowReserved: true
          description: '`state`: the ready, then the blocked, then the unknown'
          schema: { type: string, enum: [name, state] }
        - name: offset
          in: query
          allowReserved: true
          description: How many to skip
          schema: { $ref: '#/components/schemas/Offset' }
        - name: limit
          in: query
          allowReserved: true
          description: By default, all
          schema: { $ref: '#/components/schemas/Limit' }
      responses:
        '200':
          description: Whether each cluster can go to its next minor version
          content:
            application/json:
              schema: { $ref: '#/components/schemas/FleetUpgrades' }
        default: { $ref: '#/components/responses/Error' }
  /entities/{kind}/{namespace}/{name}:
    get:
      operationId: getEntityHealth
      summary: How the platform affects a catalog entity
      parameters:
        - name: kind
          in: path
          required: true
          description: The entity's kind
          schema: { type: string }
        - name: namespace
          in: path
          required: true
          description: The entity's namespace
          schema: { type: string }
        - name: name
          in: path
          required: true
          description: The entity's name
          schema: { type: string }
      responses:
        '200':
          description: How the platform affects a catalog entity
          content:
            application/json:
              schema: { $ref: '#/components/schemas/EntityHealth' }
        default: { $ref: '#/components/responses/Error' }
  /owned:
    get:
      operationId: getOwnedHealth
      summary: The clusters and services that the calling user owns
      responses:
        '200':
          description: The clusters and services that the calling user owns
          content:
            application/json:
              schema: { $ref: '#/components/schemas/OwnedHealth' }
        default: { $ref: '#/components/responses/Error' }
  /silences:
    get:
      operationId: listSilences
      summary: The silences that the caller may see
      responses:
        '200':
          description: The silences that the caller may see
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SilenceList' }
        default: { $ref: '#/components/responses/Error' }
    post:
      operationId: createSilence
      summary: Add a silence
      description: The same request from the same caller, sent again, gives the same silence for as long as that lasts.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/SilenceRequest' }
      responses:
        '201':
          description: The silence
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Silence' }
        default: { $ref: '#/components/responses/Error' }
  /silences/{id}:
    delete:
      operationId: endSilence
      summary: End a silence
      parameters:
        - name: id
          in: path
          required: true
          description: The silence's id
          schema: { type: string }
      responses:
        '204':
          description: Ended
        default: { $ref: '#/components/responses/Error' }
  /runbooks:
    get:
      operationId: listRunbooks
      summary: The runbooks
      responses:
        '200':
          description: The runbooks
          content:
            application/json:
              schema: { $ref: '#/components/schemas/RunbookList' }
        default: { $ref: '#/components/responses/Error' }
  /runbooks/{id}:
    get:
      operationId: getRunbook
      summary: A runbook, with its commands filled in
      parameters:
        - name: id
          in: path
          required: true
          description: The runbook's id
          schema: { type: string }
        - name: incident
          in: query
          allowReserved: true
          description: The incident whose names fill in the commands
          schema: { type: string }
        - name: values
          in: query
          allowReserved: true
          description: 'Without `incident`: one `value.NAME=TEXT` for each placeholder'
          style: form
          explode: true
          schema:
            type: object
            additionalProperties: { type: string }
      responses:
        '200':
          description: A runbook, with its commands filled in
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Runbook' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{name}/push:
    get:
      operationId: getPushTerms
      summary: For `cluster-health push`, the settings by which to judge the cluster, and a ticket
      description: Only for the service token that the cluster's pushSubject names. Both methods together may be called 40 times a minute.
      parameters:
        - name: name
          in: path
          required: true
          schema: { type: string }
      responses:
        '200':
          description: The terms
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: '#/components/schemas/PushReceipt' }
                  - type: object
                    required:
                      [clusterHealth, revision, intervalSeconds, maxBytes]
                    properties:
                      clusterHealth:
                        { description: The cluster's part of the config }
                      revision: { type: string }
                      staleAfterSeconds: { type: number }
                      intervalSeconds: { type: number }
                      maxBytes: { type: integer }
                      openIncidents: { type: array, items: {} }
                      deprecatedApis: { type: array, items: {} }
        default: { $ref: '#/components/responses/Error' }
    post:
      operationId: push
      summary: For `cluster-health push`, a new reading, or word that the last is still current
      description: At most 16 MiB, counted uncompressed. Answers 409 if the ticket is used up or the settings have changed.
      parameters:
        - name: name
          in: path
          required: true
          schema: { type: string }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [ticket, revision, readingId]
              properties:
                ticket: { type: string }
                revision: { type: string }
                readingId: { type: string }
                changes: { type: array, items: {} }
                observedAt:
                  { type: integer, description: "In ms, by the portal's clock" }
                reading:
                  {
                    type: object,
                    description: "The engine's verdict and tables, or an error",
                  }
      responses:
        '200':
          description: The push was taken
          content:
            application/json:
              schema: { $ref: '#/components/schemas/PushReceipt' }
        default: { $ref: '#/components/responses/Error' }
  /diagnose:
    post:
      operationId: diagnose
      summary: Diagnose a dump or a log, and keep nothing of it
      parameters:
        - name: name
          in: query
          allowReserved: true
          description: The file's name
          schema: { type: string }
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema: { type: string, format: binary }
          '*/*':
            schema: { type: string, format: binary }
      responses:
        '200':
          description: The diagnosis; of a file that cannot be read, an unknown cluster with its error
          content:
            application/json:
              schema: { $ref: '#/components/schemas/UploadDiagnosis' }
        default: { $ref: '#/components/responses/Error' }
  /diagnose/limits:
    get:
      operationId: getUploadLimits
      summary: How large an upload may be
      responses:
        '200':
          description: The limits
          content:
            application/json:
              schema: { $ref: '#/components/schemas/UploadLimits' }
        default: { $ref: '#/components/responses/Error' }
components:
  securitySchemes:
    backstageToken:
      type: http
      scheme: bearer
  responses:
    Error:
      description: What is wrong. A cluster that the caller may not see is answered as one that does not exist.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/Error' }
  schemas:
    NoSuchField:
      not: {}
      description: Fits nothing. Unlike `false`, it has the refusal name the field.
    Time:
      type: string
      format: date-time
    QueryTime:
      type: string
      pattern: '^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])(T(([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?|24:00(:00(\.0+)?)?)(Z|[+-]([01]\d|2[0-3]):[0-5]\d))?$'
      description: A time with its zone, or a date, which begins at midnight UTC.
    Search:
      type: string
      maxLength: 500
      description: Words, all of which must be found, in any case. No character is special.
    Offset: { type: integer, minimum: 0, maximum: 1000000000 }
    Limit: { type: integer, minimum: 1, maximum: 1000 }
    Comment:
      type: string
      maxLength: 2000
      pattern: '\S'
    Matcher:
      type: string
      minLength: 1
      maxLength: 1000
      pattern: '^[^\u0000]*$'
    Status:
      type: string
      enum: [healthy, warning, critical, unknown]
    Severity:
      type: string
      enum: [info, warning, critical]
      description: '`critical`: something is down or blocked now. `warning`: it will be, or is degraded. `info` alerts nobody.'
    ObjectRef:
      type: object
      properties:
        group: { type: string }
        kind: { type: string }
        namespace: { type: string }
        name: { type: string }
      required: [kind, name]
      description: Names a cluster object. Without `group` it is in the core group, or is not an object at all (`Component`, `Webhook`).
    Evidence:
      type: object
      properties:
        text: { type: string }
        object: { $ref: '#/components/schemas/ObjectRef' }
        at: { type: string }
        log:
          type: object
          properties:
            line: { type: integer }
          description: Set when `text` quotes a log, which takes its own permission to read.
      required: [text]
    Symptom:
      type: object
      properties:
        object: { $ref: '#/components/schemas/ObjectRef' }
        check: { type: string }
        message: { type: string }
        causedBy:
          $ref: '#/components/schemas/ObjectRef'
          description: "The next link towards the cause: another symptom's object, or the cause."
      required: [object, check, message]
    RunbookLink:
      type: object
      properties:
        id: { type: string }
        url:
          type: string
          description: The team's own, else the portal's; in the CLI, a `file:` URL.
      required: [id, url]
    Subject:
      type: string
      enum:
        [
          operators,
          certificates,
          leases,
          events,
          apiServer,
          nodes,
          workloads,
          dns,
          network,
          storage,
          ingress,
          certManager,
          gitops,
          secrets,
          capacity,
          addOns,
        ]
      description: The line of a cluster's card that a check counts towards.
    Muting:
      type: object
      properties:
        by: { type: string }
        comment: { type: string }
        at: { type: string }
        until: { type: string }
      required: [by, comment, at]
      description: Who set an incident aside, why, and until when.
    Silenced:
      type: object
      properties:
        silenceId: { type: string }
        by: { type: string }
        comment: { type: string }
        at: { type: string }
        until: { type: string }
      required: [at, by, comment, silenceId]
    IncidentSummary:
      type: object
      properties:
        id:
          type: string
          description: 'One occurrence: kept across restarts, new pod names and a better guess at the cause.'
        check:
          type: string
          description: The id of the check that found the cause.
        severity: { $ref: '#/components/schemas/Severity' }
        title:
          type: string
          description: One line that names the fault.
        since: { type: string }
        runbook: { $ref: '#/components/schemas/RunbookLink' }
        resolvedAt: { type: string }
        mergedInto:
          type: string
          description: It ended by turning out to be part of the incident with this id.
        acknowledged: { $ref: '#/components/schemas/Muting' }
        silenced: { $ref: '#/components/schemas/Silenced' }
      required: [id, check, severity, title, since, runbook]
      description: What the summary permission shows of an incident.
    Incident:
      allOf:
        - { $ref: '#/components/schemas/IncidentSummary' }
      type: object
      properties:
        explanation:
          type: string
          description: 'At most 800 characters: what broke, why, and the effect.'
        cause:
          $ref: '#/components/schemas/ObjectRef'
          description: May be an object that is missing.
        reach:
          type: string
          description: Who feels it, in words, such as "All workloads". Absent if no workload is known to.
        symptoms:
          type: array
          items: { $ref: '#/components/schemas/Symptom' }
          description: The first 50, nearest to the cause first.
        symptomCount: { type: integer }
        evidence:
          type: array
          items: { $ref: '#/components/schemas/Evidence' }
          description: At most 20.
        runbookValues:
          type: object
          additionalProperties: { type: string }
          description: What fills the placeholders of the runbook's commands.
      required: [cause, evidence, explanation, symptomCount, symptoms]
    Activity:
      type: object
      properties:
        at: { type: string }
        text: { type: string }
        object: { $ref: '#/components/schemas/ObjectRef' }
      required: [at, text]
      description: A benign recent change.
    Coverage:
      type: object
      properties:
        kind:
          type: string
          description: A Kubernetes kind, or a probe's path such as `/readyz`.
        group:
          type: string
          description: The kind's API group, unless that is the core group.
        state:
          type: string
          enum: [read, absent, forbidden, failed, not-collected]
          description: '`absent`: the cluster has no such API. `not-collected`: a file holds none of that kind.'
        detail: { type: string }
      required: [kind, state]
    SubjectHealth:
      type: object
      properties:
        subject: { $ref: '#/components/schemas/Subject' }
        status: { $ref: '#/components/schemas/Status' }
        text:
          type: string
          description: Such as "12 installed" or "1 of 14 failing". Names no object.
      required: [subject, status, text]
      description: One line of a cluster's card.
    Unchecked:
      type: object
      properties:
        subject: { type: string }
        reason:
          type: string
          description: Why not, and what to do. Names no object.
        outdatedRole:
          type: boolean
          description: The credentials lack a right that this release's ClusterRole grants.
      required: [subject, reason]
      description: Something that is there, but was not looked at.
    WatchedFinding:
      type: object
      properties:
        object: { $ref: '#/components/schemas/ObjectRef' }
        check: { type: string }
        title: { type: string }
        since: { type: string }
      required: [object, check, title, since]
      description: A fault that is still within its grace period.
    ClusterStatus:
      type: object
      properties:
        name: { type: string }
        status: { $ref: '#/components/schemas/Status' }
        observedAt:
          type: [string, 'null']
          description: When the data was last known to be current.
        stale:
          type: boolean
          description: Unreachable, or not current for a while; incidents are the last known.
        partial:
          type: boolean
          description: Some kind is forbidden, failed or not collected.
        error:
          type: string
          description: Why the cluster or input could not be read, and what to do.
        unchecked:
          type: array
          items: { $ref: '#/components/schemas/Unchecked' }
        subjects:
          type: array
          items: { $ref: '#/components/schemas/SubjectHealth' }
          description: Operators, certificates, leases and events, in that order.
        facts: { $ref: '#/components/schemas/Facts' }
        title: { type: string }
        example:
          type: boolean
          description: Judged from a file that ships with the demo portal.
        entityRef:
          type: string
          description: The catalog entity that stands for the cluster.
        owner:
          type: string
          description: Entity reference of the cluster's owner.
        environment: { type: string }
        consoleUrl: { type: string }
        silenced:
          $ref: '#/components/schemas/Silenced'
          description: The silence that covers the whole cluster now.
      required: [name, status, observedAt, stale, partial]
    ClusterSummary:
      description: What a card needs.
      allOf:
        - { $ref: '#/components/schemas/ClusterStatus' }
      type: object
      properties:
        incidents:
          type: array
          items: { $ref: '#/components/schemas/IncidentSummary' }
          description: The worst few open incidents, worst first.
        incidentCounts:
          type: object
          properties:
            info: { type: integer }
            warning: { type: integer }
            critical: { type: integer }
          required: [info, warning, critical]
        watching:
          type: array
          items:
            type: object
            properties:
              check: { type: string }
              title: { type: string }
              since: { type: string }
            required: [check, title, since]
          description: The worst few faults that are still within their grace period.
        last24Hours:
          type: string
          description: 'The last 24 hours as 48 half hours, oldest first, one letter each: `h`ealthy, `w`arning, `c`ritical, or `-` for time that was not observed.'
      required: [incidentCounts, incidents]
    ClusterHealth:
      allOf:
        - { $ref: '#/components/schemas/ClusterStatus' }
      type: object
      properties:
        incidents:
          type: array
          items: { $ref: '#/components/schemas/Incident' }
          description: Open ones, worst first.
        watching:
          type: array
          items: { $ref: '#/components/schemas/WatchedFinding' }
          description: Faults that are still within their grace period, worst first, at most 20.
        activity:
          type: array
          items: { $ref: '#/components/schemas/Activity' }
          description: Newest first.
        coverage:
          type: array
          items: { $ref: '#/components/schemas/Coverage' }
        outlook: { $ref: '#/components/schemas/Outlook' }
        readiness:
          $ref: '#/components/schemas/Readiness'
          description: Whether it can run workloads. Only from `diagnose --require-ready`.
      required: [activity, coverage, incidents]
    Report:
      type: object
      properties:
        clusters:
          type: array
          items: { $ref: '#/components/schemas/ClusterHealth' }
      required: [clusters]
    SummaryReport:
      type: object
      properties:
        clusters:
          type: array
          items: { $ref: '#/components/schemas/ClusterSummary' }
        inMemory:
          type: boolean
          description: The database is in memory, so a restart loses history and silences.
      required: [clusters]
    SilenceRequest:
      type: object
      properties:
        matchers:
          type: object
          properties:
            incidentId: { $ref: '#/components/schemas/Matcher' }
            check: { $ref: '#/components/schemas/Matcher' }
            cluster: { $ref: '#/components/schemas/Matcher' }
            namespace: { $ref: '#/components/schemas/Matcher' }
          minProperties: 1
          # A misspelt matcher that was ignored would silence more than was meant.
          additionalProperties: { $ref: '#/components/schemas/NoSuchField' }
        comment: { $ref: '#/components/schemas/Comment' }
        from:
          $ref: '#/components/schemas/Time'
          description: Defaults to now.
        until: { $ref: '#/components/schemas/Time' }
      additionalProperties: { $ref: '#/components/schemas/NoSuchField' }
      required: [matchers, comment, until]
    Silence:
      type: object
      properties:
        by: { type: string }
        comment: { type: string }
        at: { type: string }
        until: { type: string }
        id: { type: string }
        matchers:
          type: object
          properties:
            incidentId: { type: string }
            check: { type: string }
            cluster: { type: string }
            namespace: { type: string }
        from: { type: string }
        state:
          type: string
          enum: [pending, active, expired]
        endedBy:
          type: string
          description: Who ended it before its time.
        clusterTitle:
          type: string
          description: 'In a list: the title of the cluster that it covers.'
        incidentTitle:
          type: string
          description: 'In a list: the title of the incident that it names.'
        mayEnd:
          type: boolean
          description: 'In a list: whether the reader may end it.'
      required: [at, by, comment, from, id, matchers, state, until]
    SilenceList:
      type: object
      properties:
        silences:
          type: array
          items: { $ref: '#/components/schemas/Silence' }
        mayAdd:
          type: object
          description: What the reader may silence. Absent if nothing.
          properties:
            clusters:
              type: array
              items:
                type: object
                properties:
                  name: { type: string }
                  title: { type: string }
                required: [name]
            everywhere:
              type: boolean
              description: Whether a silence may leave the cluster out.
            checks:
              type: array
              items: { type: string }
          required: [clusters, everywhere, checks]
      required: [silences]
    AcknowledgementRequest:
      type: object
      properties:
        comment: { $ref: '#/components/schemas/Comment' }
        until: { $ref: '#/components/schemas/Time' }
        holder:
          type: string
          description: Whose acknowledgement the caller has seen; empty for nobody's. If it is now someone else's, the answer is 409.
      additionalProperties: { $ref: '#/components/schemas/NoSuchField' }
      required: [comment]
      description: The body of `PUT /incidents/:id/acknowledgement`; `DELETE` withdraws it.
    Runbook:
      type: object
      properties:
        id: { type: string }
        title: { type: string }
        markdown: { type: string }
      required: [id, title, markdown]
    RunbookList:
      type: object
      properties:
        runbooks:
          type: array
          items:
            type: object
            properties:
              id: { type: string }
              title: { type: string }
            required: [id, title]
      required: [runbooks]
    OperatorRow:
      type: object
      properties:
        namespace: { type: string }
        name:
          type: string
          description: The ClusterServiceVersion's name.
        operator:
          type: string
          description: 'The name without its version: the same on every cluster.'
        version: { type: string }
        state:
          type: string
          description: The CSV's phase, or `Looping` when it keeps passing through Failed.
        phase: { type: string, description: As kubectl shows it. }
        message: { type: string }
        createdAt: { type: string }
      required: [namespace, name, operator, state]
    CertificateRequestRow:
      type: object
      properties:
        name: { type: string }
        signer: { type: string }
        requester: { type: string }
        subject:
          type: string
          description: The common name that the request asks for.
        names:
          type: array
          items: { type: string }
          description: The DNS names and addresses that the request asks for.
        state:
          type: string
          enum: [Pending, Approved, Issued, Denied, Failed]
        condition:
          type: string
          description: As kubectl shows it, such as `Approved,Issued`.
        createdAt: { type: string }
      required: [name, names, state]
    LeaseRow:
      type: object
      properties:
        namespace: { type: string }
        name: { type: string }
        holder: { type: string }
        state:
          type: string
          enum: [Held, Expired, Released]
        durationSeconds: { type: number }
        renewedAt:
          type: string
          description: 'As of `ClusterObjects.asOf`: renewals alone do not refresh a table.'
        transitions: { type: integer }
        createdAt: { type: string }
      required: [namespace, name, state]
    EventRow:
      type: object
      properties:
        name: { type: string, description: The Event's own. }
        object: { $ref: '#/components/schemas/ObjectRef' }
        reason: { type: string }
        message: { type: string }
        count: { type: integer }
        lastSeenAt: { type: string }
      required: [object, reason, message, count]
    ObjectTableName:
      type: string
      enum: [operators, certificateRequests, leases, events]
    ObjectColumn:
      type: string
      enum:
        [
          name,
          namespace,
          state,
          age,
          version,
          signer,
          requester,
          holder,
          transitions,
          reason,
          count,
        ]
    ObjectQuery:
      type: object
      properties:
        search: { $ref: '#/components/schemas/Search' }
        table: { $ref: '#/components/schemas/ObjectTableName' }
        sort: { $ref: '#/components/schemas/ObjectColumn' }
        order: { type: string, enum: [asc, desc] }
        offset: { $ref: '#/components/schemas/Offset' }
        limit: { $ref: '#/components/schemas/Limit' }
      description: The query of `GET /clusters/:name/objects`.
    ClusterObjects:
      type: object
      properties:
        asOf:
          type: string
          description: When the tables were drawn up, by the cluster's clock.
        operators: { $ref: '#/components/schemas/OperatorTable' }
        certificateRequests:
          { $ref: '#/components/schemas/CertificateRequestTable' }
        leases: { $ref: '#/components/schemas/LeaseTable' }
        events: { $ref: '#/components/schemas/EventTable' }
      required: [asOf, operators, certificateRequests, leases, events]
    OperatorTable:
      type: object
      properties:
        rows:
          type: array
          items: { $ref: '#/components/schemas/OperatorRow' }
        total: { type: integer, description: How many rows fit the query. }
        outOf: { type: integer, description: How many there are in all. }
      required: [rows, total]
    CertificateRequestTable:
      type: object
      properties:
        rows:
          type: array
          items: { $ref: '#/components/schemas/CertificateRequestRow' }
        total: { type: integer, description: How many rows fit the query. }
        outOf: { type: integer, description: How many there are in all. }
      required: [rows, total]
    LeaseTable:
      type: object
      properties:
        rows:
          type: array
          items: { $ref: '#/components/schemas/LeaseRow' }
        total: { type: integer, description: How many rows fit the query. }
        outOf: { type: integer, description: How many there are in all. }
      required: [rows, total]
    EventTable:
      type: object
      properties:
        rows:
          type: array
          items: { $ref: '#/components/schemas/EventRow' }
        total: { type: integer, description: How many rows fit the query. }
        outOf: { type: integer, description: How many there are in all. }
      required: [rows, total]
    IncidentChange:
      type: object
      properties:
        at: { type: string }
        type:
          type: string
          enum: [opened, changed, resolved, reopened, acknowledged, withdrawn]
        severity: { $ref: '#/components/schemas/Severity' }
        title: { type: string }
        by:
          type: string
          description: Who acknowledged, or withdrew an acknowledgement.
        comment: { type: string }
        until: { type: string }
        holder:
          type: string
          description: Whose acknowledgement was withdrawn or taken over.
      required: [at, type, severity, title]
    IncidentRecord:
      type: object
      properties:
        cluster: { type: string }
        incident:
          anyOf:
            - { $ref: '#/components/schemas/Incident' }
            - { $ref: '#/components/schemas/IncidentSummary' }
          description: A full `Incident` for those who may read the cluster's details.
        changes:
          type: array
          items: { $ref: '#/components/schemas/IncidentChange' }
          description: Oldest first.
        affected:
          type: array
          items:
            type: object
            properties:
              entityRef: { type: string }
              owner: { type: string }
              why: { type: string }
            required: [entityRef, why]
          description: The catalog entities that it affects, of those that the reader may see.
        affectedError:
          type: string
          description: Why the affected entities could not be looked up.
        notes:
          type: array
          items: { $ref: '#/components/schemas/Note' }
          description: Oldest first.
        earlier:
          type: array
          items:
            type: object
            properties:
              incident: { $ref: '#/components/schemas/IncidentSummary' }
              notes:
                type: array
                items: { $ref: '#/components/schemas/Note' }
            required: [incident, notes]
          description: The last 20 times that the cluster had the same fault before, newest first.
        platformChanges:
          type: array
          items: { $ref: '#/components/schemas/PlatformChange' }
          description: What touched its chain in the hour before it began, newest first; empty without the details permission. None need be its cause.
      required: [cluster, incident, changes, affected]
    PlatformChange:
      type: object
      description: A change to the platform, or a series of like ones with at most half an hour between them.
      properties:
        at:
          type: string
          description: When the first was made; with `notBefore`, when it was found.
        until:
          type: string
          description: When the last of several was made.
        notBefore:
          type: string
          description: Set if it was found by comparing two readings, of which this is the earlier.
        text:
          type: string
          description: What happened to each object.
        objects:
          type: array
          items: { $ref: '#/components/schemas/ObjectRef' }
          description: The first 10, all of one kind.
        objectCount: { type: integer }
        count:
          type: integer
          description: More than `objectCount` if an object had it repeatedly.
        manager:
          type: string
          description: The field manager that made it, as the client named itself. Kubernetes keeps none for a removal.
      required: [at, text, objects, objectCount, count]
    Note:
      type: object
      properties:
        by: { type: string }
        at: { type: string }
        comment: { type: string }
      required: [by, at, comment]
      description: What someone wrote on an incident, as a note or in acknowledging it.
    IncidentHistory:
      type: object
      properties:
        incidents:
          type: array
          items:
            allOf:
              - { $ref: '#/components/schemas/IncidentSummary' }
            type: object
            properties:
              cluster: { type: string }
            required: [cluster]
        total: { type: integer, description: How many fit the query. }
      required: [incidents, total]
    Availability:
      type: object
      properties:
        from:
          type: string
          description: Later than 30 days ago if the cluster was added since, or less history is kept.
        to: { type: string }
        shares:
          type: object
          properties:
            healthy: { type: number }
            warning: { type: number }
            critical: { type: number }
            unobserved: { type: number }
          required: [healthy, warning, critical, unobserved]
          description: They add up to 1.
      required: [from, to, shares]
    IncidentPhase:
      type: object
      properties:
        incidentId: { type: string }
        severity: { $ref: '#/components/schemas/Severity' }
        title: { type: string }
        from: { type: string }
        began: { type: string, enum: [opened, changed, reopened] }
        to: { type: string, description: Absent while it lasts. }
        ended:
          type: string
          enum: [resolved, merged]
          description: Absent if it lasts, or the next phase follows at once.
      required: [incidentId, severity, title, from, began]
      description: A stretch of time in which an incident was open, with one severity and title.
    Timeline:
      type: object
      properties:
        from: { type: string }
        to: { type: string }
        incidents:
          type: array
          items: { $ref: '#/components/schemas/IncidentSummary' }
          description: Those open at any time in the range, newest first.
        activity:
          type: array
          items: { $ref: '#/components/schemas/Activity' }
          description: Newest first; empty without the details permission.
        unobserved:
          type: array
          items:
            type: object
            properties:
              from: { type: string }
              to: { type: string }
            required: [from, to]
        phases:
          type: array
          items: { $ref: '#/components/schemas/IncidentPhase' }
          description: The incidents as they were at the time, newest first.
        outages:
          type: array
          items:
            type: object
            properties:
              from: { type: string }
              to: { type: string }
              error: { type: string }
            required: [from, error]
          description: When the API server was asked and could not be read, newest first.
        platformChanges:
          type: array
          items: { $ref: '#/components/schemas/PlatformChange' }
          description: The newest 500, newest first; empty without the details permission.
      required: [from, to, incidents, activity, unobserved]
    FleetFaults:
      type: object
      properties:
        faults:
          type: array
          items:
            type: object
            properties:
              check: { type: string }
              severity: { $ref: '#/components/schemas/Severity' }
              title: { type: string }
              runbook: { $ref: '#/components/schemas/RunbookLink' }
              clusters:
                type: array
                items:
                  type: object
                  properties:
                    name: { type: string }
                    incidentId: { type: string }
                    since: { type: string }
                    acknowledged: { $ref: '#/components/schemas/Muting' }
                    silenced: { $ref: '#/components/schemas/Silenced' }
                    incidents:
                      type: array
                      items: { $ref: '#/components/schemas/IncidentSummary' }
                      description: All its incidents of the fault.
                  required: [name, incidentId, since]
            required: [check, severity, title, runbook, clusters]
      required: [faults]
    OperatorMatrix:
      type: object
      properties:
        clusters:
          type: array
          items: { type: string }
        operators:
          type: array
          items:
            type: object
            properties:
              operator: { type: string }
              installs:
                type: array
                items:
                  type: object
                  properties:
                    cluster: { type: string }
                    namespace: { type: string }
                    version: { type: string }
                    state: { type: string }
                  required: [cluster, namespace, state]
            required: [operator, installs]
        unreadable:
          type: array
          items:
            type: object
            properties:
              cluster: { type: string }
              reason: { type: string }
            required: [cluster, reason]
          description: Clusters whose operators are missing here, or are the last known.
      required: [clusters, operators]
    Facts:
      description: What a cluster is. It names no object.
      type: object
      properties:
        version:
          type: string
          description: The distribution's own where it has one, such as `4.18.3`; else the API server's, such as `v1.31.2`.
        kubernetesVersion:
          type: string
          description: Set only where `version` is not that of Kubernetes.
        distribution:
          type: string
          description: Such as `OpenShift` or `EKS`. `Kubernetes` where nothing points to another.
        nodes:
          type: object
          properties:
            ready: { type: integer }
            total: { type: integer }
          required: [ready, total]
    Expiry:
      description: A certificate or credential, and when it ends.
      type: object
      properties:
        what: { type: string }
        object: { $ref: '#/components/schemas/ObjectRef' }
        notAfter: { type: string }
        renewsAt:
          type: string
          description: When its owner is due to renew it, if that is known.
        overdue:
          type: boolean
          description: It is near its end or past it, and should have been renewed by now.
        runbook: { $ref: '#/components/schemas/RunbookLink' }
        runbookValues:
          type: object
          additionalProperties: { type: string }
      required: [what, notAfter, runbook]
    Blocker:
      description: Something that stands in the way. It does not change the cluster's status.
      type: object
      properties:
        object: { $ref: '#/components/schemas/ObjectRef' }
        check: { type: string }
        message: { type: string }
        runbook: { $ref: '#/components/schemas/RunbookLink' }
        runbookValues:
          type: object
          additionalProperties: { type: string }
      required: [object, check, message, runbook]
    Readiness:
      type: object
      properties:
        state:
          type: string
          enum: [ready, blocked, unknown]
          description: '`unknown`: no blocker was found, but something that could be one was not looked at.'
        blockers:
          type: array
          items: { $ref: '#/components/schemas/Blocker' }
          description: At most 20 of each check.
        blockerCount: { type: integer }
        unchecked:
          type: array
          items: { type: string }
          description: What could not be looked at, and why.
      required: [state, blockers, blockerCount, unchecked]
    UpgradeReadiness:
      allOf:
        - { $ref: '#/components/schemas/Readiness' }
      type: object
      properties:
        target:
          type: string
          description: The next minor version, such as `1.32` or `4.19`.
    Outlook:
      type: object
      properties:
        expiries:
          type: array
          items: { $ref: '#/components/schemas/Expiry' }
          description: The soonest 100, soonest first.
        upgrade: { $ref: '#/components/schemas/UpgradeReadiness' }
      required: [expiries, upgrade]
    FleetExpiries:
      type: object
      properties:
        expiries:
          type: array
          description: A page, soonest first.
          items:
            allOf:
              - { $ref: '#/components/schemas/Expiry' }
            type: object
            properties:
              cluster: { type: string }
            required: [cluster]
        total:
          type: integer
          description: How many match.
        unreadable:
          type: array
          items:
            type: object
            properties:
              cluster: { type: string }
              reason: { type: string }
            required: [cluster, reason]
          description: Clusters whose expiries are missing here, or are the last known.
      required: [expiries, total, unreadable]
    FleetUpgrades:
      type: object
      properties:
        clusters:
          type: array
          description: A page, by name unless `sort` is given. Without the details permission, `blockers` is empty and `unchecked` says so.
          items:
            allOf:
              - { $ref: '#/components/schemas/ClusterStatus' }
            type: object
            properties:
              upgrade: { $ref: '#/components/schemas/UpgradeReadiness' }
            required: [upgrade]
        total: { type: integer, description: How many match. }
        counts:
          type: object
          description: How many match but for `state`.
          properties:
            ready: { type: integer }
            blocked: { type: integer }
            unknown: { type: integer }
          required: [ready, blocked, unknown]
      required: [clusters, total, counts]
    Impact:
      type: string
      enum: [affected, possible, unknown, unproven, unaffected]
      description: Whether the platform affects an entity. Only `unaffected` is an all-clear.
    OwnedHealth:
      type: object
      properties:
        clusters:
          type: array
          items: { $ref: '#/components/schemas/ClusterSummary' }
          description: Each with its worst incident alone.
        services:
          type: array
          items:
            type: object
            properties:
              entityRef: { type: string }
              impact: { $ref: '#/components/schemas/Impact' }
              cluster: { type: string }
              incident: { $ref: '#/components/schemas/IncidentSummary' }
            required: [entityRef, impact]
          description: The Components and Resources that are linked to a cluster, worst first, with the worst incident that reaches or may reach each.
        servicesError:
          type: string
          description: Why the services are not known.
      required: [clusters, services]
    EntityHealth:
      type: object
      properties:
        clusters:
          type: array
          items:
            type: object
            properties:
              cluster: { $ref: '#/components/schemas/ClusterSummary' }
              relation:
                type: string
                enum: [self, runs-on]
                description: '`self`: the entity stands for the cluster.'
            required: [cluster, relation]
          description: Empty when the entity matches no cluster that the reader may see.
        incidents:
          type: array
          items: &entityIncident
            type: object
            properties:
              cluster: { type: string }
              incident:
                $ref: '#/components/schemas/IncidentSummary'
                description: Its runbook link is the entity's own, where an annotation gives one.
              why:
                type: string
                description: A sentence for someone who knows no Kubernetes.
              namespaces:
                type: array
                items: { type: string }
                description: For the summary of tenants' troubles, the entity's namespaces that have some, if the reader may look them up.
            required: [cluster, incident, why]
        possible:
          type: array
          items: *entityIncident
          description: 'Warning and critical incidents that may reach it: what was read, or what the entity says of itself, does not tell.'
        unmatched:
          type: array
          items: { type: string }
          description: The clusters that it names and that match none that the reader may see.
      required: [clusters, incidents]
    TenantTrouble:
      type: object
      properties:
        object: { $ref: '#/components/schemas/ObjectRef' }
        check: { type: string }
        title: { type: string }
        explanation: { type: string }
        since: { type: string }
        runbook: { $ref: '#/components/schemas/RunbookLink' }
        runbookValues:
          type: object
          additionalProperties: { type: string }
      required:
        [object, check, title, explanation, since, runbook, runbookValues]
    NamespaceTroubles:
      type: object
      properties:
        troubles:
          type: array
          description: The oldest, at most 20.
          items: { $ref: '#/components/schemas/TenantTrouble' }
        total: { type: integer }
      required: [troubles, total]
    UploadDiagnosis:
      type: object
      properties:
        cluster: { $ref: '#/components/schemas/ClusterHealth' }
        markdown:
          type: string
          description: The same report, for pasting into a ticket.
      required: [cluster, markdown]
    PushReceipt:
      type: object
      required: [ticket, now]
      properties:
        ticket: { type: string, description: Good for the next push only }
        now: { type: integer, description: "In ms, by the portal's clock" }
    UploadLimits:
      type: object
      properties:
        maxBytes:
          type: integer
          description: The largest body that `POST /diagnose` takes.
      required: [maxBytes]
    Error:
      type: object
      required: [error]
      properties:
        error:
          type: object
          required: [name, message]
          properties:
            name: { type: string }
            message: { type: string }
