module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  // A kind's value and its objects' type share a name. The type checker finds real clashes.
  tsRules: { '@typescript-eslint/no-redeclare': 'off' },
});
