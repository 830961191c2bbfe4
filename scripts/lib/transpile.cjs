const { createHash } = require('node:crypto');
const { readFileSync } = require('node:fs');
const { NODE_FOLDERS, relative } = require('./entries.cjs');

const SALT = readFileSync(__filename, 'utf8') + require('typescript/package.json').version;

/**
 * Client code and the libraries bundled with it become ES5. Node-only code stays modern, because an ES5
 * class cannot extend a native one such as a Colyseus room. So do tests and samples.
 */
function languageOf(file) {
    const name = relative(file);
    if (name.includes('node_modules/')) return { target: 'ES5', downlevelIteration: true };
    const client = name.startsWith('src/') && !NODE_FOLDERS.some((dir) => name.startsWith(`src/${dir}/`));
    return { target: client ? 'ES5' : 'ES2022' };
}

/** Compiles one file without checking its types. The build and the tests share it, so they run the same code. */
function transpile(code, file, options) {
    const ts = require('typescript');
    const { outputText, sourceMapText, diagnostics } = ts.transpileModule(code, {
        // TypeScript takes the module format from an .mjs ending, whatever the options say.
        fileName: file.replace(/\.mjs$/, '.js'),
        reportDiagnostics: true,
        compilerOptions: {
            experimentalDecorators: true,
            useDefineForClassFields: false,
            esModuleInterop: true,
            jsx: 'react-jsx',
            jsxImportSource: 'preact',
            sourceMap: true,
            newLine: 'lf',
            ...languageOf(file),
            ...options,
        },
    });
    if (diagnostics.length > 0) throw new SyntaxError(formatDiagnostics(diagnostics));
    return {
        code: outputText.replace(/\/\/# sourceMappingURL=.*\s*$/, ''),
        map: { ...JSON.parse(sourceMapText), sources: [file] },
    };
}

/** Changes whenever `transpile` could give another result. */
function cacheKey(code, file, options) {
    return createHash('sha1')
        .update(JSON.stringify([SALT, file, languageOf(file), options, code]))
        .digest('hex');
}

function formatDiagnostics(diagnostics) {
    return require('typescript').formatDiagnostics(diagnostics, {
        getCanonicalFileName: (name) => name,
        getCurrentDirectory: () => process.cwd(),
        getNewLine: () => '\n',
    });
}

module.exports = { transpile, cacheKey, formatDiagnostics };
