const { cacheKey, transpile } = require('../lib/transpile.cjs');

const OPTIONS = { module: 'CommonJS' };

module.exports = {
    process: (code, file) => transpile(code, file, OPTIONS),
    getCacheKey: (code, file, { instrument }) => cacheKey(code, file, { ...OPTIONS, instrument }),
};
