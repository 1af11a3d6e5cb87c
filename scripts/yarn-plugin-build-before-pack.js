// Backstage's `prepack` expects a finished build, and without one packs nothing but package.json.
// Building first is what lets `yarn pack`, and so an install from a git URL, give a working package.
module.exports = {
  name: 'build-before-pack',
  factory: require => ({
    hooks: {
      wrapScriptExecution: async (
        runScript,
        project,
        locator,
        name,
        { stdin, stdout, stderr },
      ) => {
        if (name !== 'prepack') return runScript;
        const { executeWorkspaceScript } = require('@yarnpkg/core').scriptUtils;
        const streams = { stdin, stdout, stderr };
        return async () =>
          (await executeWorkspaceScript(
            project.topLevelWorkspace,
            'tsc',
            ['--noCheck'],
            streams,
          )) ||
          (await executeWorkspaceScript(
            project.getWorkspaceByLocator(locator),
            'build',
            [],
            streams,
          )) ||
          runScript();
      },
    },
  }),
};
