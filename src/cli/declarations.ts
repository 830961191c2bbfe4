import path from 'node:path';
import type { Package } from './package';
import { Refusal } from './refusal';

const TYPES = 'dist/types/';
const RELATIVE_IMPORT = /\b(from |import |import\(|module )(['"])(\.\.?(?:\/[^'"]*)?)\2/g;

/** What the merged file calls one of the package's declaration files. */
export const moduleName = (file: string): string =>
    `creator-ecs-types/${file.slice(TYPES.length, -'.d.ts'.length)}`;

/**
 * Every declaration that the given files reach, as one file of ambient modules. The package's own tree would be
 * a hundred assets, many with one base name, which Creator 2.4 does not allow of scripts.
 */
export function mergeDeclarations(source: Package, roots: string[]): string {
    const files = roots.slice();
    const modules: string[] = [];
    for (let i = 0; i < files.length; i++) {
        const file = files[i];
        const body = source
            .read(file)
            .replace(RELATIVE_IMPORT, (_match, keyword: string, _quote, specifier: string) => {
                const base = path.posix.join(path.posix.dirname(file), specifier);
                const target = [`${base}.d.ts`, path.posix.join(base, 'index.d.ts')].find(source.has);
                if (!target)
                    throw new Refusal(
                        `The package is damaged: ${file} imports ${specifier}. Install it again.`,
                    );
                if (!files.includes(target)) files.push(target);
                return `${keyword}'${moduleName(target)}'`;
            })
            // Everything inside an ambient module is declared already.
            .replace(/^(export )?declare /gm, '$1');
        modules.push(`declare module '${moduleName(file)}' {\n${body}}\n`);
    }
    // Some 2.4 templates list only ES5 under `lib`.
    return `/// <reference lib="es2015" />\n\n${modules.join('\n')}`;
}
