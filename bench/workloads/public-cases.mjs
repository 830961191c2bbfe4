import { SCALAR, digest, numbered } from './types.mjs';

const CAPACITY = 8192;

/** Puts 64 types through a library as a game's earlier scenes would: added, queried, read and removed. */
export async function useOtherTypes(kit) {
    const names = numbered('Other', 64);
    for (const name of names) await kit.define(name, SCALAR, CAPACITY);
    for (const name of names) await kit.double(name);
    const spawners = names.map((name) => kit.spawner([name]));
    for (let round = 0; round < 8; round++) {
        const entities = Array.from({ length: 512 }, (_, i) => spawners[i % 64]());
        const second = (i) => names[(i + 1) % 64];
        entities.forEach((entity, i) => {
            kit.add(entity, second(i));
            kit.write(entity, second(i), 'value', i);
        });
        kit.frame();
        entities.forEach((entity, i) => {
            if (kit.read(entity, second(i), 'value') !== i * 2)
                throw new Error(`${second(i)} was not doubled.`);
            kit.remove(entity, second(i));
            kit.destroy(entity);
        });
        kit.frame();
    }
    kit.dropSystems();
}

/** Each case lists the types of each batch of entities, and adds its systems. */
export const PUBLIC_CASES = {
    packed_5: {
        batches: [[...'ABCDE']],
        size: 1000,
        async systems(kit) {
            for (const name of 'ABCDE') await kit.double(name);
        },
    },
    simple_iter: {
        batches: ['AB', 'ABC', 'ABCD', 'ABCE'].map((names) => [...names]),
        size: 1000,
        async systems(kit) {
            for (const [first, second] of ['AB', 'CD', 'CE']) await kit.swap(first, second);
        },
    },
    frag_iter: {
        batches: [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((name) => [name, 'Data']),
        size: 100,
        async systems(kit) {
            await kit.double('Data');
            await kit.double('Z');
        },
    },
    entity_cycle: {
        batches: [['A']],
        size: 1000,
        later: ['B'],
        systems: (kit, tally) => kit.entityCycle(tally),
    },
    add_remove: { batches: [['A']], size: 1000, later: ['B'], systems: (kit, tally) => kit.addRemove(tally) },
};

/** Builds a case on a kit, and returns the workload. */
export async function publicCase(kit, { batches, size, later = [], systems }) {
    const names = [...new Set([...batches.flat(), ...later])];
    for (const name of names) await kit.define(name, SCALAR, Math.max(CAPACITY, 2 * size));

    // The checksum reads up to 1,000 entities of each batch.
    const stride = Math.ceil(size / 1000);
    const sample = [];
    let serial = 0;
    for (const batch of batches) {
        const spawn = kit.spawner(batch);
        for (let i = 0; i < size; i++) {
            const entity = spawn();
            for (const name of batch) kit.write(entity, name, 'value', ++serial);
            if (i % stride === 0) sample.push({ entity, names: [...batch, ...later] });
        }
    }

    // `seen` counts the entities found with B, modulo 2^24.
    const tally = { seen: 0 };
    await systems(kit, tally);
    const values = () =>
        sample.flatMap(({ entity, names }) => names.map((name) => kit.read(entity, name, 'value')));
    return {
        frame: kit.frame,
        checksum: () => digest([tally.seen, ...values()]),
        close: kit.close,
        note: later.length > 0 ? kit.notes?.churn : undefined,
    };
}
