import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

export const NOTICES = 'dist/THIRD-PARTY-NOTICES.txt';

/** The folders of the npm packages whose code is in these chunks. */
function bundledPackages(chunks) {
    const folders = chunks
        .flatMap((chunk) => chunk.moduleIds)
        .map((id) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll('\\', '/'))?.[0]);
    return [...new Set(folders.filter(Boolean))].sort();
}

function title(folder) {
    const { name, version, license } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
    return `${name} ${version} (${license})`;
}

/** A comment that minifiers keep, because these files get copied into games on their own. */
export function banner(chunk) {
    const others = bundledPackages([chunk]).map(title);
    const includes = others.length ? `. Includes ${others.join(', ')}: see ${path.basename(NOTICES)}` : '';
    return `/*! ${title('.')}${includes} */`;
}

export function noticesText(chunks) {
    const sections = bundledPackages(chunks).map((folder) => {
        const files = readdirSync(folder).filter((name) => /^(licen[cs]e|notice|copyright)/i.test(name));
        if (files.length === 0) throw new Error(`${folder} is bundled, but has no licence file to ship.`);
        return [title(folder), ...files.map((name) => readFileSync(path.join(folder, name), 'utf8').trim())];
    });
    return [['The files in this folder include code from the packages below.'], ...sections]
        .map((parts) => `${parts.join('\n\n')}\n`)
        .join(`\n${'-'.repeat(80)}\n\n`);
}
