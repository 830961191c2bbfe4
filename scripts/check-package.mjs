// Packs the package, and has publint and Are the Types Wrong check every entry point of the tarball.
import { execSync, spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { ROOT } from './lib/entries.cjs';

process.chdir(ROOT);
mkdirSync('.cache', { recursive: true });
const packed = execSync('npm pack --silent --json --pack-destination .cache', {
    stdio: ['ignore', 'pipe', 2],
});
const tarball = `.cache/${JSON.parse(packed)[0].filename}`;

for (const args of [
    ['node_modules/publint/src/cli.js', 'run', tarball, '--strict', '--level', 'warning'],
    [
        'node_modules/@arethetypeswrong/cli/dist/index.js',
        tarball,
        '--no-definitely-typed',
        '--format',
        'table-flipped',
    ],
]) {
    if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
