// A generated app asks for `^x.y.z` of each Backstage package, where x.y.z is the version in its release. Resolved today,
// that gives newer packages. The oldest version that fits, at every depth, gives the app as it was at that release, or
// the nearest to it that the registry has.
module.exports = {
  name: 'exact-release',
  factory: require => ({
    hooks: {
      reduceDependency: async (
        dependency,
        _project,
        _parent,
        _initial,
        { resolver, resolveOptions },
      ) => {
        if (
          dependency.scope !== 'backstage' ||
          !dependency.range.startsWith('npm:^')
        )
          return dependency;
        const newestFirst = await resolver.getCandidates(
          dependency,
          {},
          resolveOptions,
        );
        if (newestFirst.length === 0) return dependency;
        const version = newestFirst.at(-1).reference.replace(/::.*/, '');
        return require('@yarnpkg/core').structUtils.makeDescriptor(
          dependency,
          version,
        );
      },
    },
  }),
};
