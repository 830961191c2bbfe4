const [main] = require('./scripts/lib/entries.cjs').entries();

/**
 * Minified and gzipped, with every export kept and all that the entry point imports. The goal is 16 kB and is
 * missed (docs/performance.md), so the limit stands just above the present size, to stop it from growing.
 */
module.exports = [{ name: main.specifier, path: main.esm, import: '*', gzip: true, limit: '23.2 kB' }];
