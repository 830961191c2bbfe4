import { ecs } from 'creator-ecs';
import { capture, keepLocal, load, restore, save } from 'creator-ecs/save';
import {
    Bag,
    contents,
    Health,
    Is,
    Item,
    Marker,
    MATCHERS,
    newGame,
    Position,
    refusal,
    Target,
    Vec,
} from './fixtures';

@ecs.register('Node', false)
class Node {}

const ids = (entities: Iterable<ecs.Entity>) => [...entities].map((e) => e.eid);

test('entities on both sides keep their objects and views, and observers hear only of the others', () => {
    const world = new ecs.World();
    const node = new Node();
    const [stays, dies, thaws] = [1, 2, 3].map(() => world.createEntityWithComps(Position));
    const [position, ref] = [stays.add(node).get(Position), dies.ref()];
    thaws.get(Position).x = 3;
    const snapshot = capture(world);
    position.x = 9;
    dies.destroy();
    thaws.add(Is.Frozen).get(Position).x = 30;
    world.createEntityWithComps(Position);
    expect(ref.get()).toBeNull();

    const calls: string[] = [];
    const group = world.createGroup(ecs.allOf(Position).excludeOf(Is.Frozen));
    group.onEnter((e) => calls.push(`enter ${e.eid} at ${e.get(Position).x}`));
    group.onExit((e, reason) => calls.push(`${reason} ${e.eid}`));
    group.onChange(() => calls.push('change'));
    restore(world, snapshot);
    expect(calls).toEqual(['cleared 4', 'enter 2 at 0', 'enter 3 at 3']);
    expect(world.getEntityByEid(1)).toBe(stays);
    expect(stays.get(Position)).toBe(position);
    expect(stays.get(Node)).toBe(node);
    expect([position.x, ref.get()!.eid]).toEqual([0, 2]);
});

test('an id from an abandoned future does not lend its view to another entity', () => {
    const world = new ecs.World();
    const start = capture(world);
    world.createEntityWithComps(Health);
    const first = capture(world);
    restore(world, start);
    world.createEntityWithComps(Position, new Node());
    restore(world, first);
    expect(world.listTypes(world.getEntityByEid(1)!).map((type) => type.name)).toEqual(['Health']);
});

test('an object that a field shares is never written to, and one that is equal stays', () => {
    const world = new ecs.World();
    const entity = world.createEntityWithComps(Target, Bag);
    const counts = entity.get(Bag).counts;
    const snapshot = capture(world);
    const waypoint = (entity.get(Target).aim = Object.assign(new Vec(), { x: 5 }));
    const sword = (entity.get(Bag).hand = Object.assign(new Item(), { name: 'sword' }));
    restore(world, snapshot);
    expect([waypoint.x, sword.name]).toEqual([5, 'sword']);
    expect([entity.get(Target).aim.length(), entity.get(Bag).hand.name]).toEqual([0, 'stick']);
    expect(entity.get(Bag).counts).toBe(counts);
});

test('a local system sees loads and rollbacks as exits and enters, in pairs', () => {
    const { world, root, run } = newGame(8, 20);
    const views = new Set<ecs.Entity>();
    @keepLocal
    class Views extends ecs.ComblockSystem {
        filter = () => MATCHERS[1];
        entityEnter(entities: ecs.Entity[]) {
            for (const entity of entities) expect(views.size + 1).toBe(views.add(entity).size);
        }
        entityRemove(entities: ecs.Entity[]) {
            for (const entity of entities) expect(views.delete(entity)).toBe(true);
        }
    }
    root.add(new Views());
    for (let round = 0; round < 12; round++) {
        const [snapshot, bytes] = [capture(world), save(world)];
        run(round);
        if (round % 3 === 0) load(world, bytes);
        else restore(world, snapshot);
        run(3);
        expect(ids(views).sort()).toEqual(ids(world.query(MATCHERS[1])).sort());
    }
});

test('a group that was first asked for after the snapshot starts in the same order again', () => {
    const world = new ecs.World();
    const [a, b] = [world.createEntity(), world.createEntity()];
    const snapshot = capture(world);
    const play = () => (b.add(Marker), a.add(Marker), ids(world.query(ecs.allOf(Marker))));
    const first = play();
    restore(world, snapshot);
    expect(play()).toEqual(first);
});

test('a group from the frame of a snapshot is in no later save or snapshot until it is used', () => {
    const world = new ecs.World();
    world.createEntity();
    world.createEntity();
    const [snapshot, bytes] = [capture(world), save(world)];
    const play = () => (
        [2, 1].forEach((id) => world.getEntityByEid(id)!.add(Marker)),
        ids(world.query(ecs.allOf(Marker)))
    );
    const first = play();
    restore(world, snapshot);
    expect(save(world)).toEqual(bytes);
    restore(world, capture(world));
    expect(play()).toEqual(first);
});

test('such a group keeps its order if the game has kept the group', () => {
    const world = new ecs.World();
    const [a, b] = [world.createEntity(), world.createEntity()];
    const snapshot = capture(world);
    const group = world.createGroup(ecs.allOf(Marker));
    restore(world, snapshot);
    b.add(Marker);
    a.add(Marker);
    load(world, save(world));
    expect(ids(group.matchEntities)).toEqual([2, 1]);
});

test('what observers and resets do to the world on the way out is undone too, and the first exception is thrown last', () => {
    const { world } = newGame(3, 20);
    const [snapshot, expected] = [capture(world), contents(world)];
    const victim = world.listEntities()[0];
    world.createEntityWithComps(Marker, Is.Burning);
    const stop = world.createGroup(ecs.allOf(Marker, Is.Burning)).onExit(() => {
        stop();
        victim.destroy();
        world.createEntityWithComps(Health);
        throw new Error('grumpy');
    });
    expect(() => restore(world, snapshot)).toThrow('grumpy');
    expect(contents(world)).toEqual(expected);
});

test('an observer that never stops creating entities is refused', () => {
    const world = new ecs.World();
    const snapshot = capture(world);
    world.createGroup(ecs.allOf()).onExit(() => world.createEntity());
    world.createEntity();
    expect(refusal(() => restore(world, snapshot))).toMatch(/NESTED_TOO_DEEPLY.*'cleared'/);
});

test('a world that has grown by many pages shrinks back, and grows again', () => {
    const world = new ecs.World();
    const grow = () => Array.from({ length: 2500 }, (_, x) => (world.createEntityWithComp(Position).x = x));
    const small = capture(world);
    grow();
    const large = capture(world);
    for (const snapshot of [small, large, small]) restore(world, snapshot);
    const expected = grow();
    restore(world, large);
    expect(world.query(ecs.allOf(Position)).map((e) => world.getEntityByEid(e.eid)!.get(Position).x)).toEqual(
        expected,
    );
});

test.each(['rollback', 'load'])('after a %s, a system that attached since starts afresh', (how) => {
    for (const grouped of [false, true]) {
        const world = new ecs.World();
        world.getSingleton(Health);
        world.createEntityWithComps(Health);
        if (grouped) world.createGroup(ecs.anyOf(Health));
        const [snapshot, bytes] = [capture(world), save(world)];
        const log: string[] = [];
        const note = (what: string) => (entities: ecs.Entity[]) => log.push(`${what} ${ids(entities)}`);
        class Block extends ecs.ComblockSystem {
            filter = () => ecs.anyOf(Health);
            entityEnter = note('in');
            entityRemove = note('out');
            firstUpdate = note('first');
        }
        class Changed extends ecs.ReactiveSystem {
            filter = () => ecs.anyOf(Health);
            update = note('changed');
        }
        const root = new ecs.RootSystem(world).add(new Block()).add(new Changed());
        const play = () => {
            root.execute();
            world.createEntityWithComps(Health);
            root.execute();
            return log.splice(0);
        };
        const first = play();
        if (how === 'load') load(world, bytes);
        else restore(world, snapshot);
        expect(play()).toEqual(first);
    }
});

test('a reference finds its entity once that is made again, though it was asked in between', () => {
    const world = new ecs.World();
    const snapshot = capture(world);
    const refs = [world.refTo(1)];
    expect(refs[0].get()).toBeNull();
    refs.push(world.createEntity().ref());
    expect(refs[0].get()).toBe(world.getEntityByEid(1));
    restore(world, snapshot);
    expect(refs.map((ref) => ref.get())).toEqual([null, null]);
    const entity = world.createEntity();
    expect(refs.map((ref) => ref.get() === entity)).toEqual([true, true]);
});
