// Puts the library and the star catcher's logic into Creator projects, by default the two samples:
// node scripts/set-up-creator-samples.mjs [project...]
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { CLI, ROOT } from './lib/entries.cjs';

const LOGIC = path.join(ROOT, 'samples/star-catcher/game');
const HEADER = '// A copy from samples/star-catcher/game. `npm run samples:creator` replaces it.\n';
const SAMPLES = ['creator-3.8', 'creator-2.4'].map((name) => path.join(ROOT, 'samples', name));

for (const project of process.argv.length > 2 ? process.argv.slice(2) : SAMPLES) {
    try {
        execFileSync(process.execPath, [path.join(ROOT, CLI.file), 'init', project], { stdio: 'inherit' });
    } catch {
        // init has said why.
        process.exit(1);
    }
    const target = path.join(project, 'assets/game');
    mkdirSync(target, { recursive: true });
    for (const name of readdirSync(LOGIC)) {
        const text = readFileSync(path.join(LOGIC, name), 'utf8');
        writeFileSync(
            path.join(target, name),
            HEADER + text.replace("'creator-ecs'", "'../creator-ecs/ecs'"),
        );
    }
}
