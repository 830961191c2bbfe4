import { ecs } from 'creator-ecs';
import { capture, checksum, diff, load, restore, save, saveJson, UndoHistory } from 'creator-ecs/save';
import fc from 'fast-check';
import { addSystems, contents, MATCHERS, hex, Mutate, newGame, orders } from './fixtures';

const RUNS = { seed: 7, numRuns: 20 };
const seeds = fc.nat();
const frames = fc.integer({ min: 0, max: 50 });

describe.each([
    ['bytes', save],
    ['JSON', saveJson],
])('a save as %s', (_, write) => {
    test('a random world survives a round trip, and saves the same again', () => {
        fc.assert(
            fc.property(seeds, frames, (seed, count) => {
                const { world } = newGame(seed, count);
                const data = write(world);
                const copy = new ecs.World();
                load(copy, data);
                expect(contents(copy)).toEqual(contents(world));
                expect(orders(copy)).toEqual(orders(world));
                expect(checksum(copy)).toBe(checksum(world));
                expect(diff(world, copy)).toBeNull();
                expect(hex(write(copy))).toBe(hex(data));
            }),
            RUNS,
        );
    });

    test('loaded over another game, it goes on as the unbroken run does', () => {
        fc.assert(
            fc.property(seeds, frames, frames, (seed, count, otherCount) => {
                const original = newGame(seed, count);
                const other = newGame(seed + 1, otherCount);
                load(other.world, write(original.world));
                expect(other.run(20)).toEqual(original.run(20));
                expect(hex(save(other.world))).toBe(hex(save(original.world)));
            }),
            RUNS,
        );
    });

    test('systems that attach after the load get their notifications too', () => {
        fc.assert(
            fc.property(seeds, frames, (seed, count) => {
                const original = newGame(seed, count);
                const world = new ecs.World();
                load(world, write(original.world));
                const log: string[] = [];
                const root = addSystems(world, log);
                for (let i = 0; i < 12; i++) root.execute(1);
                expect(log).toEqual(original.run(12));
                expect(hex(save(world))).toBe(hex(save(original.world)));
            }),
            RUNS,
        );
    });
});

test('saved in mid-game and run for 600 frames, both worlds have the same order in every group and the same checksum', () => {
    const original = newGame(1, 137);
    const loaded = newGame(0);
    load(loaded.world, save(original.world));
    original.run(600);
    loaded.run(600);
    expect(original.world.activeEntityCount()).toBeGreaterThan(10);
    for (const { matcher, matchEntities } of original.world.listGroups())
        expect(loaded.world.query(matcher).map((e) => e.eid)).toEqual(matchEntities.map((e) => e.eid));
    expect(checksum(loaded.world)).toBe(checksum(original.world));
});

/** Follows the groups through their observers alone. */
function mirrorGroups(world: ecs.World): () => void {
    const mirrors = MATCHERS.map((matcher) => {
        const group = world.createGroup(matcher);
        const known = new Set(group.matchEntities);
        group.onEnter((entity) => {
            if (known.has(entity)) throw new Error(`${entity.eid} entered ${matcher} twice`);
            known.add(entity);
        });
        group.onExit((entity) => {
            if (!known.delete(entity)) throw new Error(`${entity.eid} left ${matcher} unannounced`);
        });
        return { group, known };
    });
    const ids = (entities: Iterable<ecs.Entity>) => [...entities].map((e) => e.eid).sort();
    return () => {
        for (const { group, known } of mirrors) {
            expect(ids(known)).toEqual(ids(group.matchEntities));
            expect(ids(known)).toEqual(ids(world.listEntities().filter((e) => group.matcher.isMatch(e))));
        }
    };
}

test('snapshots restore in any order, across abandoned futures, and observers keep step', () => {
    const actions = fc.array(fc.tuple(fc.nat(3), fc.nat(), fc.nat(9)), { minLength: 4, maxLength: 14 });
    fc.assert(
        fc.property(seeds, actions, (seed, list) => {
            const { world, run } = newGame(seed, 10);
            const checkMirrors = mirrorGroups(world);
            const taken = [{ snapshot: capture(world), bytes: save(world), future: run(5) }];
            for (const [action, number, count] of list) {
                const chosen = taken[number % taken.length];
                if (action === 0) {
                    const reuse = count > 5 ? taken.splice(number % taken.length, 1)[0].snapshot : undefined;
                    taken.push({ snapshot: capture(world, reuse), bytes: save(world), future: run(5) });
                } else if (action === 1) {
                    new Mutate(count * 3, number).execute(world);
                    if (count === 0) world.pools.trim();
                } else {
                    restore(world, chosen.snapshot);
                    checkMirrors();
                    expect(hex(save(world))).toBe(hex(chosen.bytes));
                    expect(run(5)).toEqual(chosen.future);
                }
            }
        }),
        { ...RUNS, numRuns: 40 },
    );
});

test('a snapshot restores into another world', () => {
    const original = newGame(3, 40);
    const other = newGame(4, 25);
    restore(other.world, capture(original.world));
    expect(contents(other.world)).toEqual(contents(original.world));
    expect(other.run(20)).toEqual(original.run(20));
});

test('undoing everything restores the start, and redoing everything the end', () => {
    fc.assert(
        fc.property(seeds, fc.array(fc.integer({ min: 1, max: 12 }), { maxLength: 12 }), (seed, counts) => {
            const world = new ecs.World();
            const checkMirrors = mirrorGroups(world);
            new Mutate(60, seed).execute(world);
            const history = new UndoHistory(world);
            const state = () => [contents(world), orders(world), checksum(world)];
            const states = [state()];
            for (const count of counts) {
                history.execute(new Mutate(count));
                states.push(state());
            }
            for (let step = counts.length - 1; step >= 0; step--) {
                expect(history.undo()).toBe(true);
                expect(state()).toEqual(states[step]);
                checkMirrors();
            }
            expect(history.undo()).toBe(false);
            for (let step = 1; history.redo(); step++) expect(state()).toEqual(states[step]);
            expect(state()).toEqual(states[counts.length]);
            checkMirrors();
            expect(() => load(new ecs.World(), save(world))).not.toThrow();
        }),
        { ...RUNS, numRuns: 40 },
    );
});

test('undo and redo between the frames of a running game leave a sound world', () => {
    fc.assert(
        fc.property(seeds, fc.array(fc.nat(3), { minLength: 10, maxLength: 30 }), (seed, actions) => {
            const { world, run } = newGame(seed, 10);
            const checkMirrors = mirrorGroups(world);
            const history = new UndoHistory(world);
            for (const action of actions) {
                if (action === 0) history.execute(new Mutate(8));
                else if (action === 1) run(2);
                else history[action === 2 ? 'undo' : 'redo']();
            }
            checkMirrors();
            const copy = newGame(0);
            load(copy.world, save(world));
            expect(copy.run(5)).toEqual(run(5));
        }),
        RUNS,
    );
});
