// Mutation testing: npm run test:mutation -- [source globs] [Stryker's flags]
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../lib/entries.cjs';
import { ensureInstalled } from '../lib/install.cjs';

// The last release that runs on Node 20. `modules.cjs` knows the shape of the code that this version emits.
const VERSION = '9.0.1';
const HOME = path.join(ROOT, '.cache', `stryker-${VERSION}`);
const STRYKER = path.join(HOME, 'node_modules/@stryker-mutator/core/bin/stryker.js');

/** Stryker brings some 170 packages that nothing else needs, so it is no development dependency. */
function installStryker() {
    mkdirSync(HOME, { recursive: true });
    const manifest = { private: true, dependencies: { '@stryker-mutator/core': VERSION } };
    writeFileSync(path.join(HOME, 'package.json'), JSON.stringify(manifest));
    console.error(`Installing Stryker ${VERSION}…`);
    const command = 'npm install --no-package-lock --prefer-offline --ignore-scripts --no-audit --no-fund';
    const { status } = spawnSync(command, { cwd: HOME, shell: true, stdio: ['ignore', 2, 2] });
    if (status !== 0) throw new Error(`\`${command}\` failed: see its output above.`);
}

ensureInstalled();
if (!existsSync(STRYKER)) installStryker();

const flags = process.argv.slice(2);
const globs = [];
while (flags.length > 0 && !flags[0].startsWith('-')) globs.push(flags.shift());
if (globs.length > 0) flags.push('--mutate', globs.join(','));

const { status } = spawnSync(process.execPath, [STRYKER, 'run', 'scripts/mutation/config.mjs', ...flags], {
    cwd: ROOT,
    stdio: 'inherit',
});
process.exit(status ?? 1);
