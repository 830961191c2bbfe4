import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { ROOT, run, temporaryFolder, writeFiles } from '../support/commands';

/** A project outside the checkout, into which the package is installed from `source()` before the tests. */
export function projectWithPackage(source: (folder: string) => string): string {
    const folder = temporaryFolder();
    const project = path.join(folder, 'game');
    beforeAll(() => {
        writeFiles(project, { 'package.json': '{ "private": true }' });
        run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', source(folder)], project);
        // The optional peers, which only the Node entry points need.
        mkdirSync(path.join(folder, 'node_modules'));
        for (const name of ['ws', '@colyseus', 'colyseus.js', '@types']) {
            const link = path.join(folder, 'node_modules', name);
            symlinkSync(path.join(ROOT, 'node_modules', name), link, 'junction');
        }
    }, 600_000);

    return project;
}
