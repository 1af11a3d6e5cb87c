# The image that the chart runs for `cluster-health push`. From the repository's root:
#   docker build -f packages/cli/Dockerfile -t cluster-health .
FROM node:24 AS build
WORKDIR /source
COPY . .
RUN ./dev pack /tarballs
RUN npm install --prefix /app --omit=dev --ignore-scripts --no-audit --no-fund \
  /tarballs/cluster-health-cli-*.tgz \
  /tarballs/cluster-health-engine-*.tgz \
  /tarballs/cluster-health-backstage-plugin-cluster-health-common-*.tgz

FROM node:24-slim
COPY --from=build /app /app
ENV NODE_USE_ENV_PROXY=1
# A number, so that Kubernetes can tell that it is not root.
USER 1000
ENTRYPOINT ["/app/node_modules/.bin/cluster-health"]
