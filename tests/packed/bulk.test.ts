import fc from 'fast-check';
import { ecs } from 'creator-ecs';
import { addToAll, destroyAll, forEachChunk, removeFromAll, spawnMany } from 'creator-ecs/packed';
import { indexesOf, Label, Mark, refusal, Speed, Spot } from './fixtures';

const TYPES = [Spot, Speed, Label, Mark.Red, Mark.Blue];
const MATCHERS = [
    ecs.allOf(),
    ecs.allOf(Spot),
    ecs.allOf(Spot, Speed),
    ecs.anyOf(Label, Mark.Red),
    ecs.excludeOf(Mark.Blue),
    ecs.onlyOf(Speed),
];
const ids = (entities) => entities.map((entity) => entity.eid);

const IN_BULK = { spawnMany, destroyAll, addToAll, removeFromAll };
const ONE_BY_ONE = {
    spawnMany: (world, count, types) =>
        Array.from({ length: count }, () => world.createEntityWithComps(...types)),
    destroyAll: (group) => group.matchEntities.forEach((entity) => entity.destroy()),
    addToAll: (group, type) => group.matchEntities.forEach((entity) => entity.getOrAdd(type)),
    removeFromAll: (group, type) => group.matchEntities.forEach((entity) => entity.remove(type)),
};

/** Plays the steps, and returns all that a game could observe. */
function play(calls, steps, watched) {
    const world = new ecs.World();
    const log = [];
    const groups = MATCHERS.map((matcher) => world.createGroup(matcher));
    const root = new ecs.RootSystem(world);
    MATCHERS.forEach((matcher, m) => {
        class Watcher extends ecs.ComblockSystem {
            filter = () => matcher;
            entityEnter = (entities) => log.push(['entered', m, ids(entities)]);
            entityRemove = watched.includes(m)
                ? (entities) => log.push(['left', m, ids(entities)])
                : undefined;
        }
        root.add(new Watcher());
        if (watched.includes(m)) groups[m].onExit((entity, reason) => log.push([m, entity.eid, reason]));
    });
    const actions = {
        spawn: ({ count, types }) => calls.spawnMany(world, count, types),
        destroy: ({ m }) => calls.destroyAll(groups[m]),
        add: ({ m, type }) => calls.addToAll(groups[m], type),
        remove: ({ m, type }) => calls.removeFromAll(groups[m], type),
        thin: ({ m }) => groups[m].matchEntities.forEach((entity, n) => n % 3 || entity.destroy()),
        write: () => groups[1].forEach((entity: any) => (entity.Spot.y = entity.eid)),
        lookUp: ({ count }) => log.push(world.getEntityByEid(count * 3)?.eid),
        trim: () => world.pools.trim(),
        frame: () => root.execute(1),
        chunks({ m }) {
            const found = [];
            forEachChunk(groups[m], (chunk) => found.push(...indexesOf(chunk).map((i) => chunk.eid(i))));
            log.push(found.sort());
        },
    };
    for (const step of steps) {
        actions[step.action](step);
        log.push(world.activeEntityCount(), ...groups.map((group) => group.count));
    }
    root.execute(1);
    log.push(...groups.map((group) => ids(group.matchEntities)));
    return log.concat(groups[1].matchEntities.map((entity: any) => entity.Spot.y));
}

test('bulk calls have the result of the same calls made one by one', () => {
    const step = fc.record({
        action: fc.constantFrom(
            ...'spawn spawn spawn destroy add remove thin write lookUp trim frame chunks'.split(' '),
        ),
        m: fc.nat(MATCHERS.length - 1),
        count: fc.nat(60),
        type: fc.constantFrom(...TYPES),
        types: fc.array(fc.constantFrom(...TYPES), { maxLength: 3 }),
    });
    const watched = fc.array(fc.nat(MATCHERS.length - 1), { maxLength: 2 });
    fc.assert(
        fc.property(fc.array(step, { maxLength: 30, size: 'max' }), watched, (steps, watch) => {
            expect(play(IN_BULK, steps, watch)).toEqual(play(ONE_BY_ONE, steps, watch));
        }),
        { seed: 2, numRuns: 300 },
    );
});

test('a bulk call finishes when observers throw or destroy its other entities, and throws the first exception', () => {
    const world = new ecs.World();
    spawnMany(world, 5, [Spot]);
    const spots = world.createGroup(ecs.allOf(Spot));
    spots.onExit((entity) => {
        if (entity.eid === 1) world.getEntityByEid(4).destroy();
        else if (entity.eid === 2) world.createEntityWithComps(Spot);
        else if (entity.eid !== 4) throw new Error(`from ${entity.eid}`);
    });
    expect(() => destroyAll(spots)).toThrow('from 3');
    expect(ids(spots.matchEntities)).toEqual([6]);
});

test('destroyAll resets entity subclasses and components that were set aside', () => {
    const world = new ecs.World();
    const resets = [];
    class Ship extends ecs.Entity {
        reset() {
            resets.push('ship');
        }
    }
    const plain = world.createEntityWithComps(Spot, Label);
    const label = Object.assign(plain.get(Label), { text: 'kept' });
    plain.remove(Label, false);
    destroyAll(world.createGroup(ecs.allOf(Spot)));
    world.createEntity(Ship).add(Spot);
    destroyAll(world.createGroup(ecs.allOf(Spot)));
    expect([label.text, resets]).toEqual(['', ['ship']]);
});

test('bad arguments are refused before anything changes', () => {
    const world = new ecs.World();
    @ecs.register('Given', false)
    class Given {}
    for (const count of [-1, 1.5, NaN, 2 ** 30])
        expect(() => spawnMany(world, count, [Spot])).toThrow(refusal('BAD_ARGUMENT'));
    expect(() => spawnMany(world, 2, Spot as never)).toThrow(refusal('BAD_ARGUMENT', 'array'));
    expect(() => spawnMany(world, 2, [Spot, class Loose {}])).toThrow(refusal('UNREGISTERED_TYPE', 'Loose'));
    expect(() => spawnMany(world, 2, [Spot, Given])).toThrow(refusal('CANNOT_NEW', 'Given'));
    expect(() => destroyAll(ecs.allOf(Spot) as never)).toThrow(refusal('BAD_ARGUMENT', 'group'));
    expect(world.activeEntityCount()).toBe(0);
    world.dispose();
    expect(() => spawnMany(world, 2, [Spot])).toThrow(refusal('DISPOSED_WORLD'));
});
