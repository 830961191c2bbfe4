const path = require('node:path');
const { PACKAGE, ROOT, entries } = require('./entries.cjs');

/** esbuild options for a sample or a test page: legacy decorators, and 'creator-ecs' taken from src/. */
function sourceBundleOptions() {
    const paths = Object.fromEntries(entries().map((e) => [e.specifier, path.join(ROOT, e.source)]));
    return {
        bundle: true,
        logLevel: 'warning',
        tsconfigRaw: {
            compilerOptions: {
                experimentalDecorators: true,
                useDefineForClassFields: false,
                alwaysStrict: true,
                jsx: 'react-jsx',
                jsxImportSource: 'preact',
            },
        },
        plugins: [
            {
                name: 'library-source',
                setup(build) {
                    build.onResolve({ filter: new RegExp(`^${PACKAGE}(/|$)`) }, (request) =>
                        paths[request.path]
                            ? { path: paths[request.path] }
                            : { errors: [{ text: `${request.path} is not an entry point.` }] },
                    );
                },
            },
        ],
    };
}

module.exports = { sourceBundleOptions };
