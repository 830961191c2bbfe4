const { mkdtempSync, readFileSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const path = require('node:path');
const { CompilerState, Extractor, ExtractorConfig } = require('@microsoft/api-extractor');
const { ROOT } = require('../lib/entries.cjs');

const COMPILER_OPTIONS = {
    strict: true,
    skipLibCheck: true,
    lib: ['ES2022', 'DOM'],
    module: 'esnext',
    moduleResolution: 'bundler',
    types: ['node'],
};

const configFor = (file, folder) =>
    ExtractorConfig.prepare({
        packageJsonFullPath: path.join(ROOT, 'package.json'),
        configObject: {
            projectFolder: ROOT,
            mainEntryPointFilePath: file,
            newlineKind: 'lf',
            compiler: { overrideTsconfig: { compilerOptions: COMPILER_OPTIONS, files: [file] } },
            apiReport: {
                enabled: true,
                includeForgottenExports: true,
                reportFileName: 'report',
                reportFolder: folder,
                reportTempFolder: folder,
            },
            messages: { compilerMessageReporting: { default: { logLevel: 'error' } } },
        },
    });

/** API Extractor's report of each declaration file, as one text for each declaration. */
function extract(files) {
    const folder = mkdtempSync(path.join(tmpdir(), 'creator-ecs-api-'));
    try {
        const compilerState = CompilerState.create(configFor(files[0], folder), {
            additionalEntryPoints: files,
        });
        return files.map((file) => {
            const errors = [];
            const messageCallback = (message) => {
                if (message.logLevel === 'error') errors.push(message.formatMessageWithLocation(ROOT));
                message.handled = true;
            };
            Extractor.invoke(configFor(file, folder), { compilerState, localBuild: true, messageCallback });
            if (errors.length > 0) throw new Error(errors.join('\n'));
            return /^```ts\n([^]*)^```/m
                .exec(readFileSync(path.join(folder, 'report.api.md'), 'utf8'))[1]
                .replace(/^ *\/\/ (@public)? ?(\(undocumented\)|\(No @packageDoc.*)?\n/gm, '')
                .trim()
                .split(/\n\n+(?=\S)/);
        });
    } finally {
        rmSync(folder, { recursive: true, force: true });
    }
}

const HIDDEN =
    /^(?:\/\/.*\n)*(?:abstract |const )?(?:class|interface|type|enum|const|function) ([\w$]+?)(?:_\d+)?\b/;

/** `ecs` repeats the main entry's exports, which tests/package checks. Its list would say each name twice. */
const withoutNamespaceList = (text) =>
    text.replace(
        /(?<=^declare namespace ecs \{\n)[^]*(?=\n\}$)/,
        '    // Every other export of this entry point.',
    );

/**
 * The report of each entry point, given as `{ specifier, file, declarations }`. A type that it reaches without
 * exporting it is listed too, unless an earlier report has that declaration.
 */
function reportsOf(entries) {
    const reported = new Set();
    return extract(entries.map((entry) => entry.file)).map((texts, i) => {
        const { specifier, declarations } = entries[i];
        const namesakes = (name) => [...declarations].filter((node) => node.name?.text === name);
        const isRepeat = (text) => {
            const nodes = namesakes(HIDDEN.exec(text)?.[1]);
            return nodes.length > 0 && nodes.every((node) => reported.has(node));
        };
        const kept = texts.filter((text) => !isRepeat(text)).map(withoutNamespaceList);
        declarations.forEach((node) => reported.add(node));
        return [
            `# \`${specifier}\``,
            'Written by `npm run api`. A declaration without `export` is public through those that name it. ' +
                'A name that is not declared here is in the report of another entry point.',
            `\`\`\`ts\n${kept.join('\n\n')}\n\`\`\`\n`,
        ].join('\n\n');
    });
}

module.exports = { reportsOf };
