import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../support/commands';

export function bench(...args: string[]) {
    const { status, stdout, stderr } = spawnSync(process.execPath, ['bench/run.mjs', ...args], {
        cwd: ROOT,
        encoding: 'utf8',
    });
    return { status, stdout, stderr };
}

/** A quoted specifier by which a suite in any folder can import a file of bench/. */
export const benchFile = (file: string) => JSON.stringify(pathToFileURL(path.join(ROOT, 'bench', file)).href);

export const readResults = (folder: string) =>
    JSON.parse(readFileSync(path.join(folder, 'results.json'), 'utf8'));
