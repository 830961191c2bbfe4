import { bytes, number } from '../harness/format.mjs';
import { CLASSES, LIMITS, OURS, openKit } from '../libraries/index.mjs';
import { seeded } from '../workloads/bullet-hell.mjs';
import { PUBLIC_CASES, publicCase, useOtherTypes } from '../workloads/public-cases.mjs';
import { SCALAR, TAG, VECTOR, digest, numbered } from '../workloads/types.mjs';

const SIZES = { '10k entities': 1e4, '100k entities': 1e5, '1M entities': 1e6 };
const AFTER = 'after 64 types';
const CROWDED = '1000 types + 500 groups';

const STEPS = 10_000_000;
const STEPS_A_SAMPLE = 250_000;
/** Toggling stops after this long, and the goal for its steps is then missed. */
const PATIENCE_MS = 120_000;

const nanoseconds = (label) => ({ each: { label, format: (value) => `${number(value)} ns` } });
const costPer = (count, workload) => ({
    ...workload,
    metrics: ({ median }) => ({ each: (median * 1e6) / count }),
});

async function watch(kit, names) {
    const { ecs } = await import('creator-ecs');
    return kit.world.createGroup(ecs.allOf(...names.map((name) => kit.types[name])));
}

function bySize(name, contenders, work) {
    return {
        name,
        contenders,
        variants: Object.keys(SIZES),
        metrics: nanoseconds('Time an entity'),
        checkFrames: 1,
        async setup(library, variant) {
            const size = SIZES[variant];
            return costPer(size, await publicCase(await openKit(library), { ...work, size }));
        },
    };
}

/** Adds 1,000 types, each on an entity, and 500 groups, each with a member. */
async function crowd(kit) {
    const names = numbered('Unrelated', 1000);
    for (const name of names) await kit.define(name, SCALAR);
    for (let i = 0; i < names.length; i += 2) {
        const pair = names.slice(i, i + 2);
        kit.spawner(pair)();
        if ((await watch(kit, pair)).count !== 1) throw new Error(`The group of ${pair} has no member.`);
    }
}

/** The middle variant tells the cost of any variety of types from the cost of their number. */
function inCrowd(name) {
    return {
        name: `${name}_in_crowd`,
        contenders: OURS,
        variants: ['plain', AFTER, CROWDED],
        metrics: nanoseconds('Time a change'),
        async setup(library, variant) {
            const kit = await openKit(library);
            if (variant === AFTER) await useOtherTypes(kit);
            if (variant === CROWDED) await crowd(kit);
            return costPer(2 * PUBLIC_CASES[name].size, await publicCase(kit, PUBLIC_CASES[name]));
        },
    };
}

/** Ten million steps visit nearly all of the 2^20 combinations, so any cache without a bound shows. */
async function randomTags(library, _variant, { retained }) {
    const kit = await openKit(library);
    const names = numbered('Flag', 20);
    await kit.define('A', SCALAR);
    for (const name of names) await kit.define(name, TAG);
    const tags = names.map((name) => kit.types[name]);
    const groups = await Promise.all(names.map((name, i) => watch(kit, [name, names[(i + 1) % 20]])));
    const entities = Array.from({ length: 1000 }, kit.spawner(['A']));
    const random = seeded(0x51ed270b);

    const start = retained();
    const growth = [];
    let ms = 0;
    let steps = 0;
    for (; steps < STEPS && ms < PATIENCE_MS; steps += STEPS_A_SAMPLE) {
        const began = performance.now();
        for (let step = 1; step <= STEPS_A_SAMPLE; step++) {
            const entity = entities[random(entities.length)];
            const tag = tags[random(tags.length)];
            if (entity.has(tag)) entity.remove(tag);
            else entity.add(tag);
            if (step % 1000 === 0) kit.frame();
        }
        ms += performance.now() - began;
        growth.push(retained() - start);
    }
    for (const [i, group] of groups.entries()) {
        const holders = entities.filter((entity) => entity.has(tags[i]) && entity.has(tags[(i + 1) % 20]));
        if (group.count !== holders.length) throw new Error(`The group of ${names[i]} is out of step.`);
    }
    return { metrics: { peak: Math.max(...growth), last: growth.at(-1), steps, each: (ms * 1e6) / steps } };
}

async function release(library, _variant, { retained }) {
    const kit = await openKit(library);
    const pair = ['Position', 'Velocity'];
    for (const name of pair) await kit.define(name, VECTOR);
    const tally = { seen: 0 };
    await kit.count(pair, tally);
    const spawn = kit.spawner(pair);

    const start = retained();
    for (let i = 0; i < 1_000_000; i++) spawn();
    kit.frame();
    const full = retained() - start;
    kit.world.clear();
    kit.frame();
    kit.world.pools.trim();
    const left = retained() - start;
    return { metrics: { left, full }, checksum: digest([tally.seen, kit.world.activeEntityCount()]) };
}

const growsAtMost = (atMost, name, library, from, to) => ({
    label: `${name}: cost for ${library} with ${to} over ${from}`,
    atMost,
    unit: '×',
    value: (of) => of(name, library, { variant: to }).each / of(name, library, { variant: from }).each,
});

export default {
    title: 'Scaling',
    description:
        'Cost per entity as a world grows; cost per change beside unrelated types and groups; memory while ' +
        '1,000 entities toggle 20 tags at random for 10 million steps; and memory left of 1,000,000 entities ' +
        'after `clear()` and `pools.trim()`.',
    cases: [
        bySize('iterate_by_size', [...OURS, ...LIMITS], {
            batches: [['A', 'B']],
            systems: (kit) => kit.swap('A', 'B'),
        }),
        bySize('add_remove_by_size', OURS, PUBLIC_CASES.add_remove),
        inCrowd('add_remove'),
        inCrowd('entity_cycle'),
        {
            name: 'random_tags',
            // Tags are the same beside either kind of component.
            contenders: [CLASSES],
            metrics: {
                peak: { label: 'Peak growth', format: bytes },
                last: { label: 'At the end', format: bytes },
                steps: { label: 'Steps' },
                ...nanoseconds('Time a step'),
            },
            measure: randomTags,
        },
        {
            name: 'release',
            contenders: OURS,
            metrics: {
                left: { label: 'Left after trimming', format: bytes },
                full: { label: 'Full', format: bytes },
            },
            measure: release,
        },
    ],
    goals: [
        {
            label: 'random_tags: peak growth',
            atMost: 16,
            unit: ' MB',
            value: (of) => of('random_tags', CLASSES).peak / 1e6,
        },
        {
            label: `random_tags: steps within ${PATIENCE_MS / 1000} s`,
            atLeast: STEPS,
            value: (of) => of('random_tags', CLASSES).steps,
        },
        ...OURS.flatMap((library) => [
            growsAtMost(3, 'iterate_by_size', library, '10k entities', '1M entities'),
            growsAtMost(3, 'add_remove_by_size', library, '10k entities', '1M entities'),
            growsAtMost(1.25, 'add_remove_in_crowd', library, 'plain', CROWDED),
            growsAtMost(1.25, 'entity_cycle_in_crowd', library, 'plain', CROWDED),
            {
                label: `release: share of its full size that ${library} keeps`,
                atMost: 2,
                unit: '%',
                value: (of) => (100 * of('release', library).left) / of('release', library).full,
            },
        ]),
    ],
};
