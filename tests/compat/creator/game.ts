import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Generation } from './projects';

/** A script as a game's programmer writes it, which imports the library from the given folder. */
export function gameScript(generation: Generation, library = './creator-ecs'): string {
    const script = readFileSync(path.join(__dirname, 'game.txt'), 'utf8').replaceAll('LIBRARY', library);
    return generation === 3
        ? `import * as cc from 'cc';\n${script}`
        : script.replace(/@ccclass\(.*\)/g, '@ccclass');
}

/** Plays one frame of that script, and checks all that it saw. */
export function expectToPlay(cc: any, scripts: Record<string, any>): void {
    const scene = cc.runScene();
    const seen = scripts['assets/Game.ts'].play(scene, () => cc.tick(1, 0.5));
    expect(JSON.parse(JSON.stringify([seen, scene.children.map((node) => node.position[0])]))).toEqual([
        {
            steps: [1, 1, 0],
            x: [30, 30, 0],
            decorated: [7, 2],
            tagsDiffer: true,
            error: 'NEW_ENTITY',
            oneLibrary: true,
            threes: Array(4).fill([3, 3, 3, 3]),
            lists: true,
        },
        [30, 30, 0],
    ]);
}
