// Stands in for the `bindings` package in the bundle, where the toast addon has no package folder to be found in.
const { loadAddon } = require('./addons.ts') as typeof import('./addons.ts');

module.exports = (): unknown => loadAddon('toast');
