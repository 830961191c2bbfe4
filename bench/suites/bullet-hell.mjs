import { allocatesLittle, fasterThan } from '../harness/goals.mjs';
import { CLASSES, LIMITS, OURS, PACKED, PEERS, openKit } from '../libraries/index.mjs';
import { bulletHell } from '../workloads/bullet-hell.mjs';

const name = 'bullet_hell';
const modes = ['jit', 'jitless', 'chromium'];

export default {
    title: 'Bullet hell',
    description:
        'About 10,000 live entities, 64 types and 30 systems. Each frame 500 spawn, about 500 expire and 500 ' +
        'toggle one of four tags, to which four systems react.',
    cases: [
        {
            name,
            modes,
            contenders: [...OURS, ...PEERS, ...LIMITS],
            weight: 6,
            // Pools reach their full size once the whole script has played.
            warmFrames: 100,
            checkFrames: 9,
            setup: async (library) => bulletHell(await openKit(library)),
        },
    ],
    goals: [
        ...[3, 4].map((times) => fasterThan(name, CLASSES, 'bitecs', times)),
        ...[8, 12].map((times) => fasterThan(name, CLASSES, 'miniplex', times)),
        fasterThan(name, PACKED, 'bitecs', 10),
        fasterThan(name, CLASSES, 'bitecs', 1.2, 'jitless'),
        fasterThan(name, CLASSES, 'miniplex', 3, 'jitless'),
        fasterThan(name, PACKED, 'bitecs', 3, 'jitless'),
        ...modes.flatMap((mode) => OURS.map((library) => allocatesLittle(name, library, mode))),
    ],
};
