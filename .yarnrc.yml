enableScripts: false

enableTelemetry: false

nodeLinker: node-modules

plugins:
  - path: scripts/yarn-plugin-build-before-pack.js

# Backstage's own packages disagree about peer versions, which would bury real warnings.
logFilters:
  - { code: YN0002, level: discard }
  - { code: YN0004, level: discard }
  - { code: YN0060, level: discard }
  - { code: YN0086, level: discard }
