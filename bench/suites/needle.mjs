import { allocatesLittle } from '../harness/goals.mjs';
import { OURS, PEERS, openKit } from '../libraries/index.mjs';
import { SCALAR, digest } from '../workloads/types.mjs';

const SIZE = 100_000;
/** A prime, so that the victims fall all over the list. */
const STRIDE = 61_837;

async function setup(library) {
    const kit = await openKit(library);
    if (kit.maxEntities < SIZE)
        return { unavailable: `cannot run: it holds at most ${kit.maxEntities} entities` };
    await kit.define('A', SCALAR, SIZE + 1024);
    const spawn = kit.spawner(['A']);
    const entities = Array.from({ length: SIZE }, () => spawn());
    entities.forEach((entity, i) => kit.write(entity, 'A', 'value', i));
    const tally = { seen: 0 };
    await kit.count(['A'], tally);

    let at = 0;
    return {
        frame() {
            at = (at + STRIDE) % SIZE;
            kit.destroy(entities[at]);
            entities[at] = spawn();
            kit.write(entities[at], 'A', 'value', SIZE + at);
            kit.frame();
        },
        checksum: () => digest([tally.seen, ...entities.map((entity) => kit.read(entity, 'A', 'value'))]),
        close: kit.close,
    };
}

export default {
    title: 'Needle',
    description:
        'One of 100,000 entities is replaced each frame. A system then fetches its matches and counts them ' +
        'without visiting them, so the time is what one change costs in a large group.',
    cases: [{ name: 'needle', modes: ['jit', 'jitless'], contenders: [...OURS, ...PEERS], setup }],
    goals: OURS.map((library) => allocatesLittle('needle', library)),
};
