enableScripts: false

enableTelemetry: false

nodeLinker: node-modules

plugins:
  - path: scripts/yarn-plugin-build-before-pack.js
