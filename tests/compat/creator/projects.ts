import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { builtPackage } from '../../support/built-package';
import { node, ROOT, writeFiles } from '../../support/commands';

export type Generation = 2 | 3;

const PROJECT_FILES = {
    2: { 'project.json': '{ "engine": "cocos-creator-js", "packages": "packages", "version": "2.4.13" }' },
    3: { 'package.json': '{ "name": "game", "uuid": "5e0c", "creator": { "version": "3.8.5" } }' },
};

/** Writes an empty Creator project, with these files, and returns its folder. */
export function createProject(
    folder: string,
    generation: Generation,
    files: Record<string, string> = {},
): string {
    writeFiles(folder, { ...PROJECT_FILES[generation], 'assets/.gitkeep': '', ...files });
    return folder;
}

/** Runs the built command. */
export function init(project: string, ...options: string[]): string {
    builtPackage();
    return node([path.join(ROOT, 'dist/cli/creator-ecs-cli.js'), 'init', project, ...options]);
}

/** The files under a folder, as paths from it with forward slashes. */
export function filesIn(folder: string): string[] {
    return readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)).replaceAll('\\', '/'))
        .sort();
}

export const readJson = (...file: string[]) => JSON.parse(readFileSync(path.join(...file), 'utf8'));

/** What a scene calls a script: five hex digits of its UUID, and the other 27 in base 64. */
export function scriptId(uuid: string): string {
    const hex = uuid.replaceAll('-', '');
    return (
        hex.slice(0, 5) +
        Buffer.from(`${hex.slice(5)}000`, 'hex')
            .toString('base64')
            .slice(0, 18)
    );
}
