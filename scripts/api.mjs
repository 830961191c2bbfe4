// Guards the public surface: node scripts/api.mjs [--update | --docs]
// Fails if a public name has no doc comment or is exported twice, or if a report in api/ differs from the source.
// --update rewrites the reports instead of comparing them; --docs checks the names alone, and needs no build.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { otherPromises } from './api/promises.cjs';
import { ROOT, entries, relative } from './lib/entries.cjs';
import { ensureInstalled } from './lib/install.cjs';

const { values: flags } = parseArgs({ options: { update: { type: 'boolean' }, docs: { type: 'boolean' } } });

/** Writes only the declarations, as they ship, and returns the folder that stands for the package's root. */
async function buildDeclarations() {
    const stage = '.cache/api';
    const { declarations } = await import('./build/declarations.cjs');
    rmSync(stage, { recursive: true, force: true });
    for (const [file, text] of declarations()) {
        mkdirSync(path.dirname(path.join(stage, file)), { recursive: true });
        writeFileSync(path.join(stage, file), text);
    }
    return stage;
}
const buildAll = () => import('./build.mjs').then(() => ROOT);

process.chdir(ROOT);
ensureInstalled();
const built = await (flags.docs ? buildDeclarations() : buildAll());
const { checkApi } = await import('./api/check.cjs');

const problems = checkApi({
    entries: entries().map((entry) => ({ ...entry, file: path.resolve(built, entry.types) })),
    sourceOf: (file) => relative(file).replace(/^.*dist\/types(.*)\.d\.ts$/, 'src$1.ts'),
    reports: flags.docs ? null : { folder: 'api', others: otherPromises(ROOT), update: flags.update },
});
if (problems.length > 0) {
    console.log(problems.join('\n'));
    process.exitCode = 1;
}
