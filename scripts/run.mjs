// Runs a TypeScript program against the library's source: node scripts/run.mjs <file.ts> [args]
import Module from 'node:module';
import path from 'node:path';
import { sourceBundleOptions } from './lib/bundle.cjs';
import { ROOT } from './lib/entries.cjs';
import { ensureInstalled } from './lib/install.cjs';

if (process.argv.length < 3) {
    console.error('Usage: node scripts/run.mjs <file.ts> [args]');
    process.exit(2);
}
const file = path.resolve(process.argv[2]);

ensureInstalled();
const esbuild = await import('esbuild');
const { outputFiles } = await esbuild
    .build({
        ...sourceBundleOptions(),
        entryPoints: [file],
        outdir: path.dirname(file),
        write: false,
        platform: 'node',
        packages: 'external',
        sourcemap: 'inline',
    })
    // esbuild has printed the errors.
    .catch(() => process.exit(1));
await esbuild.stop();

// The bundle runs in this process under the source's name, so that signals, exit codes, `process.argv`,
// `__dirname` and `require.main` are what they would be if Node could run the file itself.
process.argv.splice(1, 2, file);
process.setSourceMapsEnabled(true);
const program = new Module(file);
program.filename = file;
program.paths = [...Module._nodeModulePaths(path.dirname(file)), path.join(ROOT, 'node_modules')];
process.mainModule = program;
program._compile(outputFiles[0].text, file);
