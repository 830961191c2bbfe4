const [main] = require('./scripts/lib/entries.cjs').entries();

/** Minified and gzipped, with every export kept and all that the entry point imports. */
module.exports = [{ name: main.specifier, path: main.esm, import: '*', gzip: true, limit: '16 kB' }];
