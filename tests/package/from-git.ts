// `npm run test:git`. It is not in `npm test`, because npm installs every development dependency again to build it.
import { cpSync, existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT, run } from '../support/commands';
import { projectWithPackage } from './install';
import { checkRuns } from './run-checks';

/** A repository that holds the working tree as it would be committed. */
function commitWorkingTree(repository: string): void {
    const files = run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0');
    for (const file of files.filter((name) => name && existsSync(path.join(ROOT, name)))) {
        cpSync(path.join(ROOT, file), path.join(repository, file));
    }
    const settings = [
        '-c',
        'user.name=test',
        '-c',
        'user.email=test@example.com',
        '-c',
        'commit.gpgsign=false',
    ];
    for (const command of [['init'], ['add', '.'], ['commit', '-m', 'Snapshot']]) {
        run('git', [...settings, ...command], repository);
    }
}

describe('installed from a git URL', () => {
    const project = projectWithPackage((folder) => {
        const repository = path.join(folder, 'repository');
        commitWorkingTree(repository);
        return `git+${pathToFileURL(repository)}`;
    });

    checkRuns(project);

    test('it has all the files of a local build, declarations included', () => {
        const filesIn = (root: string) => readdirSync(path.join(root, 'dist'), { recursive: true }).sort();
        const built = filesIn(ROOT).filter((name) => name !== '.stamp');
        expect(filesIn(path.join(project, 'node_modules/creator-ecs'))).toEqual(built);
    });
});
