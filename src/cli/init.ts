import { applyChanges } from './changes';
import { entriesFor, libraryFiles } from './library';
import { findInstallation, MANIFEST, manifestText } from './manifest';
import { checkNoDowngrade, checkNpmPackage, checkScriptNames } from './obstacles';
import type { Package } from './package';
import { planChanges } from './plan';
import { findNpmImporters, findProject, listAssets } from './project';
import { Refusal } from './refusal';
import { bullets, report } from './report';
import { chooseFeatures, chooseFolder, chooseMode } from './settings';
import type { Options } from './settings';

/** Installs or upgrades the library in a project, and returns what to tell the user. */
export function init(source: Package, options: Options): string {
    const { dryRun, force } = options;
    const version = source.version;
    const project = findProject(options.project);
    const assets = listAssets(project);
    const installed = findInstallation(project, assets, force);
    const earlier = installed?.manifest?.version;
    if (earlier && !force) checkNoDowngrade(earlier, version);
    const mode = chooseMode(options, project, installed);
    const folder = chooseFolder(options, project, mode, installed);
    const chosen = chooseFeatures(options, source, installed);
    if (mode === 'npm') checkNpmPackage(project, version);

    const entries = entriesFor(source, chosen.includes('all') ? source.optionalFeatures : chosen);
    // A game may import a feature that came along with another, so it stays even if that one stops needing it.
    const features = chosen.includes('all')
        ? chosen
        : source.optionalFeatures.filter((feature) => entries.some((entry) => entry.feature === feature));
    const files = libraryFiles(source, entries, project.generation, mode);
    files[MANIFEST] = manifestText({ version, mode, features }, files);

    const plan = planChanges(project, installed, { folder, files }, force);
    if (project.generation === 2) checkScriptNames(assets, { folder, files }, plan);
    if (plan.conflicts.length > 0 && !force) {
        throw new Refusal(
            `Nothing was changed, because these files would be lost:${bullets(plan.conflicts)}\nMove them away, or pass --force to replace them.`,
        );
    }
    const ours = installed?.folder ?? folder;
    const npmImporters = mode === 'npm' ? [] : findNpmImporters(project, assets, ours);
    if (!dryRun) applyChanges(project.root, plan.changes);
    return report({ project, folder, mode, entries, version, earlier, plan, dryRun, npmImporters });
}
