const { CLI, PACKAGE, SCRIPT, entries, exists } = require('./entries.cjs');

/**
 * Every program must end up with one copy of the core. Bundlers match `module` for `import` and `require`
 * alike, and get ESM; so does Creator 3, through `cc`. All others get CommonJS, wrapped for `import`.
 */
const conditions = (e) => ({
    import: { types: `./${e.esmTypes}`, module: `./${e.esm}`, cc: `./${e.esm}`, default: `./${e.nodeEsm}` },
    default: { types: `./${e.types}`, module: `./${e.esm}`, default: `./${e.cjs}` },
});

/** The docs, and all that they link to. */
const MANUAL = ['README*.md', 'CONTRIBUTING.md', 'docs', 'samples', 'bench/README.md'];

/** The fields of package.json that follow from the entry points. */
function packageFields() {
    const [main, ...features] = entries();
    const fallbackFolders = features.map((e) => e.feature).filter((name) => !name.includes('/'));
    return {
        main: `./${main.cjs}`,
        types: `./${main.types}`,
        unpkg: `./${SCRIPT}`,
        jsdelivr: `./${SCRIPT}`,
        bin: exists(CLI.source) ? { [PACKAGE]: CLI.file } : undefined,
        files: ['dist', '!dist/.stamp', 'assets', ...MANUAL, ...fallbackFolders],
        exports: {
            '.': conditions(main),
            ...Object.fromEntries(features.map((e) => [`./${e.feature}`, conditions(e)])),
            './package.json': './package.json',
        },
        typesVersions: { '*': Object.fromEntries(features.map((e) => [e.feature, [`./${e.types}`]])) },
    };
}

module.exports = { packageFields };
