import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** The repository's root. */
export const ROOT = path.resolve(__dirname, '../..');

/** Runs a program to its end and returns its stdout. A failure throws, with all that it printed. */
export function run(program: string, args: string[], cwd = ROOT): string {
    const { status, stdout, stderr, error } = spawnSync(program, args, {
        cwd,
        encoding: 'utf8',
        // On Windows npm is a batch file.
        shell: process.platform === 'win32' && program === 'npm',
        timeout: 300_000,
        maxBuffer: 1 << 26,
    });
    if (status !== 0)
        throw new Error(`${program} ${args.join(' ')} failed: ${error ?? ''}\n${stdout}${stderr}`);
    return stdout;
}

export const node = (args: string[], cwd = ROOT) => run(process.execPath, args, cwd);

/** A new folder outside the checkout, removed after the enclosing `describe` or file. Call it outside tests. */
export function temporaryFolder(): string {
    const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'creator-ecs-')));
    afterAll(() => rmSync(folder, { recursive: true, force: true }));
    return folder;
}

/** Writes texts by their paths under `folder`, making folders as needed. */
export function writeFiles(folder: string, files: Record<string, string>): void {
    for (const [name, text] of Object.entries(files)) {
        mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
        writeFileSync(path.join(folder, name), text);
    }
}
