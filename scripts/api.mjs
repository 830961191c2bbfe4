// Guards the public surface: node scripts/api.mjs [--update | --docs]
// Fails if a public name has no doc comment, or if a report in api/ differs from the source.
// --update rewrites the reports instead of comparing them; --docs checks the comments alone.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT, entries, relative } from './lib/entries.cjs';
import { ensureInstalled } from './lib/install.cjs';

const REPORTS = 'api';
// The declarations as they ship, without the wait for the rest of the build.
const STAGE = '.cache/api';

const { values: flags } = parseArgs({ options: { update: { type: 'boolean' }, docs: { type: 'boolean' } } });
process.chdir(ROOT);
ensureInstalled();
const { declarations } = await import('./build/declarations.cjs');
const { readApi } = await import('./api/check.cjs');

rmSync(STAGE, { recursive: true, force: true });
for (const [file, text] of declarations()) {
    mkdirSync(path.dirname(path.join(STAGE, file)), { recursive: true });
    writeFileSync(path.join(STAGE, file), text);
}
const api = readApi(entries().map((entry) => ({ ...entry, file: path.resolve(STAGE, entry.types) })));

function fail(lines, advice) {
    console.log([...lines, advice].join('\n'));
    process.exitCode = 1;
}

const sourceOf = (file) =>
    relative(file)
        .replace(`${STAGE}/dist/types`, 'src')
        .replace(/\.d\.ts$/, '.ts');
const undocumented = api.undocumented().map(({ file, name }) => `${sourceOf(file)}: ${name}`);
if (undocumented.length > 0)
    fail(undocumented.sort(), `Public names with no doc comment: ${undocumented.length}.`);

if (flags.update) {
    api.writeReports(REPORTS);
} else if (!flags.docs) {
    const lines = api.staleReports(REPORTS).flatMap(({ name, lines }) => [`${REPORTS}/${name}`, ...lines]);
    if (lines.length > 0)
        fail(lines, 'The public API has changed. If that is meant, run `npm run api`: see CONTRIBUTING.md.');
}
