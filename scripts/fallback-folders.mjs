// Creator 2.4 does not read `exports`, so `creator-ecs/save` must be a folder whose package.json has a `main`.
// Packing writes these folders, and takes them away again with --remove.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT, entries } from './lib/entries.cjs';

process.chdir(ROOT);
for (const { feature, cjs, types } of entries().slice(1)) {
    if (process.argv.includes('--remove')) {
        rmSync(feature, { recursive: true, force: true });
    } else {
        const fields = {
            main: path.posix.relative(feature, cjs),
            types: path.posix.relative(feature, types),
        };
        mkdirSync(feature, { recursive: true });
        writeFileSync(`${feature}/package.json`, `${JSON.stringify(fields, null, 2)}\n`);
    }
}
