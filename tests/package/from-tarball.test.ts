import { existsSync } from 'node:fs';
import path from 'node:path';
import { PAGES } from '../docs/pages';
import { node, ROOT, run } from '../support/commands';
import { projectWithPackage } from './install';
import { checkRuns } from './run-checks';
import { checkTypes } from './type-checks';

describe('installed from `npm pack`', () => {
    let tarball: string;

    const project = projectWithPackage((folder) => {
        const [{ filename }] = JSON.parse(run('npm', ['pack', '--json', '--pack-destination', folder]));
        tarball = path.join(folder, filename);
        return tarball;
    });

    checkRuns(project);
    checkTypes(project);

    test('the docs that it ships link only to files that it ships', () => {
        const installed = path.join(project, 'node_modules/creator-ecs');
        const manual = PAGES.filter((page) => /^(README|docs\/)/.test(page.name));
        const targets = manual.flatMap((page) =>
            [...page.prose.matchAll(/\]\((?![a-z]+:)([^)#\s]+)/g)].map(([, link]) =>
                path.posix.join(path.posix.dirname(page.name), link),
            ),
        );
        expect(targets).toContain('docs/errors.md');
        expect(targets.filter((file) => !existsSync(path.join(installed, file)))).toEqual([]);
    });

    const tool = (file: string, ...args: string[]) => node([path.join(ROOT, 'node_modules', file), ...args]);

    test('publint has no warning', () => {
        expect(tool('publint/src/cli.js', 'run', tarball, '--strict', '--level', 'warning')).toContain(
            'All good',
        );
    });

    test('the types match the code under every kind of resolution', () => {
        const report = tool('@arethetypeswrong/cli/dist/index.js', tarball, '--no-definitely-typed');
        expect(report).toContain('No problems found');
    });
});
