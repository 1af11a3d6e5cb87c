/** For finding the files that ship beside the code. */
export const PACKAGE_NAME =
  '@cluster-health/backstage-plugin-cluster-health-backend';
