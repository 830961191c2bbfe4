const { spawnSync } = require('node:child_process');
const { lstatSync, readFileSync } = require('node:fs');
const path = require('node:path');
const { ROOT } = require('./entries.cjs');

const MODULES = path.join(ROOT, 'node_modules');

function installedVersion(name) {
    try {
        return JSON.parse(readFileSync(path.join(MODULES, name, 'package.json'), 'utf8')).version;
    } catch {
        return undefined;
    }
}

/** Installs the locked development dependencies unless they are all there. Needs only Node and npm. */
function ensureInstalled() {
    const { packages } = require('../../package-lock.json');
    const missing = Object.keys(packages[''].devDependencies).filter(
        (name) => installedVersion(name) !== packages[`node_modules/${name}`].version,
    );
    if (missing.length === 0) return;

    const folder = lstatSync(MODULES, { throwIfNoEntry: false });
    if (folder?.isSymbolicLink()) {
        throw new Error(`node_modules is a link, and lacks ${missing.join(', ')}. Install where it points.`);
    }
    console.error('Installing the development dependencies…');
    // No dependency needs its install script, and our own `prepare` would build for nothing.
    const command = `npm ${folder ? 'install --no-save' : 'ci'} --include=dev --prefer-offline --ignore-scripts --no-audit --no-fund`;
    const { status } = spawnSync(command, { cwd: ROOT, shell: true, stdio: ['ignore', 2, 2] });
    if (status !== 0) throw new Error(`\`${command}\` failed: see its output above.`);
}

module.exports = { ensureInstalled };
