module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  // These scripts are never bundled, so `__dirname` is safe.
  rules: { 'no-restricted-syntax': 'off' },
});
