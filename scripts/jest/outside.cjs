// Stands in for a large tool, such as a compiler. The real one is loaded once for each worker, and keeps its
// optimised code, where Jest would load it anew for each test file.
module.exports = {
    process: () => ({ code: 'module.exports = requireOutsideJest(__filename);' }),
    getCacheKey: () => 'outside',
};
