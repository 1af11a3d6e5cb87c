site_name: Cluster Health
site_description: Names the root cause of faults in Kubernetes and OpenShift clusters.
nav:
  - Overview: index.md
  - Install: install.md
  - Connect clusters: clusters.md
  - Use the portal: portal.md
  - Configuration: configuration.md
  - Alerts and metrics: on-call.md
  - CLI: cli.md
  - Logs and pastes: logs.md
  - Checks and blind spots: checks.md
  - Production: operations.md
  - Security: security.md
  - API: api.md
  - Extending: extending.md
  - Architecture: architecture.md
  - Performance: performance.md
plugins:
  - techdocs-core
