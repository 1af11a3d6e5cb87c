module.exports = {
  root: true,
  rules: { '@typescript-eslint/no-explicit-any': 'error' },
  overrides: require('./scripts/importRules'),
};
