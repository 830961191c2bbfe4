import { existsSync } from 'node:fs';
import path from 'node:path';
import { applyChanges } from './changes';
import { entriesFor, facadeOf, libraryFiles } from './library';
import type { Files } from './library';
import { EXTENSION_PACKAGE, findInstallation, MANIFEST } from './manifest';
import type { Manifest, Mode } from './manifest';
import { metaOf } from './metas';
import type { Package } from './package';
import { plan } from './plan';
import type { Plan, Target } from './plan';
import { findProject, listAssets } from './project';
import type { Project } from './project';
import { Refusal } from './refusal';
import { chooseFeatures, chooseFolder, chooseMode } from './settings';
import type { Options } from './settings';
import { fingerprint, readJson, toJson } from './text';

const bullets = (lines: string[]): string => lines.map((line) => `\n  ${line}`).join('');

/** Installs or upgrades the library in a project, and returns what to tell the user. */
export function init(source: Package, options: Options): string {
    const project = findProject(options.project);
    const assets = listAssets(project);
    const installed = findInstallation(project, assets, options.force);
    const mode = chooseMode(options, project, installed);
    const folder = chooseFolder(options, project, mode, installed);
    const features = chooseFeatures(options, source, installed);
    if (mode === 'npm') checkNpmPackage(project, source.version);

    const entries = entriesFor(source, features.includes('all') ? source.optionalFeatures : features);
    const files = libraryFiles(source, entries, project.generation, mode);
    if (mode === 'extension') files[EXTENSION_PACKAGE] = extensionPackage(source.version);
    files[MANIFEST] = manifestOf(files, { version: source.version, mode, features });
    const target: Target = {
        folder,
        files,
        metaOf(name) {
            const shipped = `assets/creator-${project.generation}/${name}.meta`;
            return source.has(shipped) ? source.read(shipped) : metaOf(name, project.generation);
        },
    };

    const planned = plan(project, installed, target, options.force);
    if (project.generation === 2) checkScriptNames(assets, target, planned);
    if (planned.conflicts.length > 0 && !options.force) {
        throw new Refusal(
            `Nothing was changed, because these files would be lost:${bullets(planned.conflicts)}\nMove them away, or pass --force to replace them.`,
        );
    }
    if (!options.dryRun) applyChanges(project.root, planned.changes);

    const earlier = installed?.manifest?.version;
    const versions =
        earlier && earlier !== source.version ? `${earlier} -> ${source.version}` : source.version;
    return [
        `creator-ecs ${versions} for Cocos Creator ${project.version}, in ${path.join(project.root, folder)}${bullets(listChanges(planned, options.dryRun))}`,
        options.dryRun
            ? 'This was a dry run: nothing was changed.'
            : planned.changes.length > 0
              ? 'Done.'
              : 'Already up to date.',
        ...advice(
            project,
            folder,
            mode,
            entries.map((entry) => facadeOf(entry.feature)),
        ),
    ].join('\n');
}

function listChanges({ changes, keptEdits }: Plan, withMetas: boolean): string[] {
    return changes
        .filter(({ file }) => withMetas || !file.endsWith('.meta'))
        .map(({ action, file }) => `${action} ${file}`)
        .concat(keptEdits.map((file) => `keep   ${file} (edited; this version has nothing new for it)`));
}

function advice(project: Project, folder: string, mode: Mode, facades: string[]): string[] {
    const from = mode === 'extension' ? 'db://creator-ecs' : `.${folder.slice('assets'.length)}`;
    const lines = [
        `In a script${mode === 'extension' ? '' : ' directly under assets/'}: import { ecs } from '${from}/ecs';`,
        `Beside it: ${facades.slice(1).concat('ecs-nodes', 'EcsRoot', 'EcsComponent').join(', ')}`,
    ];
    if (mode === 'extension')
        lines.push('Enable creator-ecs in the Extension Manager, or open the project again.');
    if (mode === 'copy' && project.generation === 2)
        lines.push('If the editor asks whether to import a script as a plugin, answer No.');
    return lines;
}

function manifestOf(files: Files, settings: Omit<Manifest, 'files'>): string {
    const prints = Object.keys(files).map((name) => [name, fingerprint(files[name])]);
    return toJson({ ...settings, files: Object.fromEntries(prints) });
}

function extensionPackage(version: string): string {
    return toJson({
        package_version: 2,
        name: 'creator-ecs',
        version,
        description: 'An entity-component-system. Import it from db://creator-ecs/ecs.',
        contributions: { 'asset-db': { mount: { path: './assets', readonly: true } } },
    });
}

/** The scripts are written for the package's own version, and the project must be able to import it. */
function checkNpmPackage(project: Project, version: string): void {
    let found: unknown;
    for (let at = project.root; found === undefined; at = path.dirname(at)) {
        const file = path.join(at, 'node_modules/creator-ecs/package.json');
        if (existsSync(file)) found = readJson(file).version;
        if (path.dirname(at) === at) break;
    }
    if (found === version) return;
    throw new Refusal(
        `--mode npm needs creator-ecs ${version} in the project's node_modules, which has ${found ?? 'none'}. Install it there with npm, and run init again.`,
    );
}

/** Creator 2.4 names a module by its file's base name, and fails the build when two share one. */
function checkScriptNames(assets: string[], target: Target, planned: Plan): void {
    const nameOf = (file: string) => /([^/]+?)(?<!\.d)\.[jt]s$/.exec(file)?.[1];
    const ours = Object.keys(target.files).map((name) => path.posix.join(target.folder, name));
    const names = ours.map(nameOf).filter((name) => name !== undefined);
    const touched = ours.concat(planned.changes.map((change) => change.file));
    const clashes = assets.filter((file) => !touched.includes(file) && names.includes(nameOf(file)!));
    if (clashes.length === 0) return;
    throw new Refusal(
        `Nothing was changed. Creator 2.4 cannot build two scripts of one name, and creator-ecs needs the names of these:${bullets(clashes)}\nRename them, or delete them if they are an ECS library that you are replacing.`,
    );
}
