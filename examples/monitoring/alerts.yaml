# Prometheus rules that tell when Cluster Health cannot do its work. Incidents reach Alertmanager
# by clusterHealth.notifications.alertmanager. For a PrometheusRule, put `groups` under its `spec`.
# Every replica reports the whole fleet, hence `max` and `min`.
groups:
  - name: cluster-health
    rules:
      - alert: ClusterHealthMetricsAbsent
        expr: absent(cluster_health_database_up)
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: No Backstage backend reports on Cluster Health.
          description: The portal is down or not scraped, so faults in clusters may go unnoticed.
      - alert: ClusterHealthDatabaseDown
        expr: max(cluster_health_database_up) == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: No replica can read the database.
          description: Nothing is stored or notified until it is back.
      - alert: ClusterHealthCannotReadCluster
        expr: |-
          min by (cluster) (cluster_health_cluster_unreadable) == 1
          unless on () max(cluster_health_database_up) == 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: The health of {{ $labels.cluster }} is not known.
          description: Its card gives the reason. Try its credentials with `cluster-health doctor`.
      - alert: ClusterHealthClusterPartlyRead
        expr: min by (cluster) (cluster_health_cluster_partial) == 1
        for: 1h
        labels:
          severity: info
        annotations:
          summary: Some of {{ $labels.cluster }} is not looked at.
          description: Its page says what. An outdated ClusterRole is the usual cause.
      - alert: ClusterHealthCheckFailing
        expr: count by (check) (min by (check, cluster) (cluster_health_check_failed) == 1)
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: The check {{ $labels.check }} throws on {{ $value }} cluster(s).
          description: Its faults go unseen. The error is in those clusters' coverage.
      - alert: ClusterHealthQueueBehind
        expr: max by (instance) (avg_over_time(cluster_health_queue_wait_seconds[5m])) > 10
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Clusters wait too long for their turn on {{ $labels.instance }}.
          description: Faults show late, and clusters may turn stale. Add CPU or a replica.
      - alert: ClusterHealthDeliveryFailing
        expr: sum by (channel) (rate(cluster_health_delivery_failures_total[5m])) > 0
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: Notifications through {{ $labels.channel }} keep failing.
          description: They are being tried again. The backend's log gives the reason.
