# The demo portal. It has guest login, so it listens on loopback only.
app:
  title: Cluster Health
  baseUrl: http://localhost:3000
  listen:
    host: 127.0.0.1
    port: 3000
  packages: all
  extensions:
    # Listing it puts it first on an overview.
    - entity-card:cluster-health
    - page:home:
        config:
          defaultConfig:
            - component: HomePageClusterHealthCard
              column: 0
              row: 0
              width: 6
              height: 10
    # It would call a server on the internet.
    - home-page-widget:home/random-joke: false

organization:
  name: Example

backend:
  baseUrl: http://localhost:7007
  listen:
    host: 127.0.0.1
    port: 7007
  cors:
    origin: http://localhost:3000
    methods: [GET, HEAD, PATCH, POST, PUT, DELETE]
    credentials: true
  csp:
    connect-src: ["'self'", 'http:', 'https:', 'ws:', 'wss:']
    upgrade-insecure-requests: false
  database:
    client: better-sqlite3
    connection: ':memory:'

auth:
  providers:
    guest:
      userEntityRef: user:default/guest
      ownershipEntityRefs:
        [user:default/guest, group:default/platform, group:default/shop]

# One process, so signals need no events backend.
events:
  useEventBus: never

permission:
  enabled: true

catalog:
  rules:
    - allow: [Component, System, Resource, Group, User, Location]

# With no clusters configured, the portal shows the fleet in examples/.
# docs/configuration.md has every setting.
#
# clusterHealth:
#   kubeconfig: /path/to/kubeconfig
