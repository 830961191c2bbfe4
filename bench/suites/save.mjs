import { bytes } from '../harness/format.mjs';
import { fasterThan } from '../harness/goals.mjs';
import { openKit } from '../libraries/index.mjs';
import { bulletHell, seeded } from '../workloads/bullet-hell.mjs';
import { digest } from '../workloads/types.mjs';

const COUNT = 10_000;
const REPLACED = 500;
const FIELDS = { Position: ['x', 'y'], Velocity: ['x', 'y'], Health: ['points', 'limit'] };
const SIZES = { '10k entities': 10_000, '100k entities': 100_000, '1M entities': 1_000_000 };
const NAMES = Object.keys(FIELDS);

/** In the variant `plain`, positions and velocities are fractions; in `integers`, JSON's best case, they are small whole numbers. */
function plainEntities(count, variant) {
    const random = seeded(0x51a7e);
    const scale = variant === 'integers' ? 1 : 1.0001;
    return Array.from({ length: count }, (_, i) => ({
        id: i + 1,
        Position: { x: random(1024) / scale, y: random(1024) / scale },
        Velocity: { x: (random(17) - 8) / scale, y: (random(17) - 8) / scale },
        Health: { points: random(101), limit: 100 },
    }));
}

const digestOf = (entities) =>
    digest(
        entities.flatMap((e) =>
            NAMES.flatMap((name) => FIELDS[name].map((key) => Math.round(e[name][key] * 64))),
        ),
    );

async function declareFields(kit) {
    const { defineFields, field } = await import('creator-ecs/schema');
    for (const [name, Class] of Object.entries(kit.types)) {
        if (typeof Class === 'function' && kit.fields[name])
            defineFields(Class, Object.fromEntries(kit.fields[name].map((key) => [key, field.f64])));
    }
}

/** A world that holds the same data, and a group over it. */
async function worldOf(entities, library = 'creator-ecs') {
    const { ecs } = await import('creator-ecs');
    const kit = await openKit(library);
    for (const name of NAMES) await kit.define(name, FIELDS[name]);
    await declareFields(kit);
    const types = NAMES.map((name) => kit.types[name]);
    const spawn = (data) => {
        const entity = kit.world.createEntityWithComps(...types);
        for (const name of NAMES) Object.assign(entity[name], data[name]);
    };
    kit.world.createGroup(ecs.allOf(types[0], types[1]));
    entities.forEach(spawn);
    return { ecs, world: kit.world, spawn, ...(await import('creator-ecs/save')) };
}

async function saving(contender, variant) {
    const entities = plainEntities(COUNT, variant);
    let result;
    const metrics = () => ({ size: result.length });
    if (contender === 'JSON.stringify') {
        return {
            frame: () => (result = JSON.stringify(entities)),
            checksum: () => digestOf(JSON.parse(result)),
            metrics,
        };
    }
    const { ecs, world, save, load } = await worldOf(entities);
    function checksum() {
        const copy = new ecs.World();
        load(copy, result);
        return digestOf(copy.listEntities());
    }
    return { frame: () => (result = save(world)), checksum, metrics };
}

async function loading(contender, variant) {
    let entities = plainEntities(COUNT, variant);
    if (contender === 'JSON.parse') {
        const text = JSON.stringify(entities);
        return { frame: () => (entities = JSON.parse(text)), checksum: () => digestOf(entities) };
    }
    const { ecs, world, save, load } = await worldOf(entities);
    const data = save(world);
    let target = world;
    function frame() {
        if (contender === 'load, new world') target = new ecs.World();
        load(target, data);
    }
    return { frame, checksum: () => digestOf(target.listEntities()) };
}

/** Each step captures the world, and restores whichever of two successive frames it is not at. */
async function flipping(world, playFrame) {
    const { capture, checksum, restore } = await import('creator-ecs/save');
    const frames = [capture(world)];
    playFrame();
    frames.push(capture(world));
    const spare = capture(world);
    let step = 0;
    return {
        frame: () => (capture(world, spare), restore(world, frames[step++ % 2])),
        checksum: () => checksum(world),
    };
}

const ROLLBACK = {
    async 'bullet hell frame'() {
        return bulletHell(await openKit('creator-ecs'));
    },
    async 'three components'() {
        const entities = plainEntities(COUNT, 'plain');
        const { world, spawn } = await worldOf(entities);
        return flipping(world, () => {
            const all = world.listEntities();
            for (const { Position, Velocity } of all) {
                Position.x += Velocity.x;
                Position.y += Velocity.y;
            }
            for (let i = 0; i < COUNT; i += COUNT / REPLACED) all[i].destroy();
            entities.slice(0, REPLACED).forEach(spawn);
        });
    },
    async 'bullet hell world'() {
        const kit = await openKit('creator-ecs');
        const game = await bulletHell(kit);
        await declareFields(kit);
        for (let i = 0; i < 64; i++) game.frame();
        return flipping(kit.world, game.frame);
    },
};

async function bySize(contender, variant) {
    const { ecs, world, save, load, checksum } = await worldOf(plainEntities(SIZES[variant], 'plain'));
    const data = save(world);
    const frame = contender === 'save' ? () => save(world) : () => load(new ecs.World(), data);
    return {
        frame,
        checksum: () => checksum(world),
        metrics: ({ median }) => ({ perEntity: (median * 1e6) / SIZES[variant] }),
    };
}

const VARIANTS = ['plain', 'integers'];
const LOADS = ['load, new world', 'load, over a game'];

function faster(name, contender, rival, variant) {
    return {
        ...fasterThan(`${name} (${variant})`, contender, rival, 1),
        value: (of) => of(name, rival, { variant }).median / of(name, contender, { variant }).median,
    };
}

export default {
    title: 'Saving and rollback',
    description:
        `${COUNT} entities with three components of two numbers each, beside JSON of the same plain data. ` +
        `A rollback step is one capture and one restore across a frame that moved all and replaced ${REPLACED}.`,
    cases: [
        {
            name: 'save',
            contenders: ['save', 'JSON.stringify'],
            variants: VARIANTS,
            metrics: { size: { label: 'Size', format: bytes } },
            setup: saving,
        },
        { name: 'load', contenders: [...LOADS, 'JSON.parse'], variants: VARIANTS, setup: loading },
        {
            name: 'rollback',
            modes: ['jit', 'jitless'],
            contenders: ['creator-ecs'],
            variants: Object.keys(ROLLBACK),
            warmFrames: 70,
            setup: (_, variant) => ROLLBACK[variant](),
        },
        {
            name: 'save_by_size',
            contenders: ['save', 'load'],
            variants: Object.keys(SIZES),
            metrics: { perEntity: { label: 'ns an entity', format: (ns) => ns.toFixed(0) } },
            checkFrames: 1,
            setup: bySize,
        },
    ],
    goals: [
        ...VARIANTS.flatMap((variant) => [
            faster('save', 'save', 'JSON.stringify', variant),
            ...LOADS.map((contender) => faster('load', contender, 'JSON.parse', variant)),
            {
                label: `save (${variant}): size beside JSON`,
                atMost: 50,
                unit: '%',
                value: (of) =>
                    (100 * of('save', 'save', { variant }).size) /
                    of('save', 'JSON.stringify', { variant }).size,
            },
        ]),
        {
            label: 'rollback, jit: capture and restore of three components, in bullet hell frames',
            atMost: 2,
            unit: '×',
            value(of) {
                const time = (variant) => of('rollback', 'creator-ecs', { variant }).median;
                return time('three components') / time('bullet hell frame');
            },
        },
        ...['save', 'load'].map((contender) => ({
            label: `save_by_size: time an entity of ${contender}, 1M entities over 10k`,
            atMost: 3,
            unit: '×',
            value(of) {
                const time = (variant) => of('save_by_size', contender, { variant }).perEntity;
                return time('1M entities') / time('10k entities');
            },
        })),
    ],
};
