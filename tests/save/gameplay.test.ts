import { ecs } from 'creator-ecs';
import {
    childrenOf,
    clockOf,
    defineMachine,
    Parent,
    parentOf,
    Random,
    readerOf,
    resolve,
    setParent,
    TimeGroup,
    Timer,
    writerOf,
} from 'creator-ecs/gameplay';
import {
    capture,
    checksum,
    diff,
    findUnsaved,
    load,
    merge,
    restore,
    save,
    saveJson,
    UndoHistory,
} from 'creator-ecs/save';
import { field, named } from 'creator-ecs/schema';
import { botInput } from '../../samples/survivors/bot';
import { createSurvivors } from '../../samples/survivors/game';
import { node } from '../support/commands';

@ecs.register('Fuse')
class Fuse extends ecs.Comp {
    @field.object(Timer) timer = new Timer();
}

@named('Boom')
class Boom {
    @field.i32 power = 0;
}

const Door = defineMachine('Door', {
    initial: 'Open',
    states: { Open: { after: { seconds: 2, to: 'Shut' } }, Shut: {} },
});

const ids = (entities: ecs.Entity[]) => entities.map((entity) => entity.eid);

/** Entity 3 has the children 2 and 1, and 1 has the child 4. */
function family() {
    const world = new ecs.World();
    const [a, b, top, leaf] = [1, 2, 3, 4].map(() => world.createEntity());
    setParent(b, top);
    setParent(a, top);
    setParent(leaf, a);
    return world;
}

function expectFamily(world: ecs.World, idOf = (id: number) => id) {
    const entity = (id: number) => world.getEntityByEid(idOf(id))!;
    expect(ids(world.query(ecs.allOf(Parent))).slice(-3)).toEqual([2, 1, 4].map(idOf));
    expect(ids(childrenOf(entity(3)))).toEqual([2, 1].map(idOf));
    expect(parentOf(entity(4))).toBe(entity(1));
}

test('a loaded hierarchy has its children in their groups and in order, and cascades', () => {
    const world = new ecs.World();
    load(world, save(family()));
    expectFamily(world);
    world.getEntityByEid(3)!.destroy();
    expect(world.activeEntityCount()).toBe(0);
});

test('a merged hierarchy cascades in a world that had none', () => {
    const world = new ecs.World();
    world.createEntity();
    const [first] = [1, 2].map(() => merge(world, save(family())).entities);
    first.get(3)!.get()!.destroy();
    expect(world.activeEntityCount()).toBe(5);
    expectFamily(world, (id) => id + 5);
});

test('undo and rollback bring a whole destroyed family back', () => {
    const world = family();
    const [history, snapshot] = [new UndoHistory(world), capture(world)];
    for (const id of [1, 3]) {
        history.record('cut', () => world.getEntityByEid(id)!.destroy());
        history.undo();
        expectFamily(world);
    }
    history.record('move', () => setParent(world.getEntityByEid(4)!, world.getEntityByEid(2)!));
    history.undo();
    expectFamily(world);
    setParent(world.getEntityByEid(2)!, world.getEntityByEid(4)!);
    restore(world, snapshot);
    expectFamily(world);
});

test('timers, state machines, random numbers and unread messages go on', () => {
    const [a, b] = [1, 2].map(() => {
        const world = new ecs.World();
        const root = new ecs.RootSystem(world).add(Door.createSystem());
        return {
            world,
            root,
            reader: resolve(world, readerOf(Boom, 'ears')),
            random: resolve(world, Random),
        };
    });
    const door = a.world.createEntityWithComps(Fuse);
    Door.start(door);
    door.get(Fuse).timer.start(3);
    door.get(Fuse).timer.advance(1);
    a.root.execute(1.5);
    a.random.seed(9).float();
    for (const power of [1, 2]) resolve(a.world, writerOf(Boom)).send(door).power = power;
    a.reader.next();

    load(b.world, save(a.world));
    const loaded = b.world.getEntityByEid(1)!;
    expect([b.reader.next()!.power, b.reader.target, b.reader.next()]).toEqual([2, loaded, null]);
    expect(b.random.float()).toBe(a.random.float());
    expect([loaded.get(Fuse).timer.remaining, loaded.has(Door.tag('Open'))]).toEqual([2, true]);
    b.root.execute(0.6);
    expect(loaded.has(Door.tag('Shut'))).toBe(true);
});

test('undoing a step that touched a clock and sent a message turns back no time and loses no other message', () => {
    @named('Ping')
    class Ping {}
    const world = new ecs.World();
    const root = new ecs.RootSystem(world).add(new TimeGroup('play').add(Door.createSystem()));
    const clock = resolve(world, clockOf('play'));
    const [booms, pings] = [resolve(world, readerOf(Boom, 'ears')), resolve(world, readerOf(Ping, 'ears'))];
    const history = new UndoHistory(world);
    root.execute(1);
    history.record('haste', () => {
        clock.timeScale = 2;
        resolve(world, writerOf(Ping)).send();
    });
    root.execute(1);
    resolve(world, writerOf(Boom)).send().power = 4;
    history.undo();
    expect([clock.timeScale, clock.time, booms.next()?.power, pings.next()]).toEqual([1, 3, 4, null]);
});

test.each([0, 1])('undo and redo of a send lose no later message of its class (%i sent before)', (before) => {
    const world = new ecs.World();
    const [reader, writer] = [resolve(world, readerOf(Boom, 'ears')), resolve(world, writerOf(Boom))];
    const history = new UndoHistory(world);
    if (before > 0) writer.send().power = 1;
    history.record('boom', () => (writer.send().power = 2));
    while (reader.next());
    writer.send().power = 3;
    history.undo();
    history.redo();
    history.undo();
    expect([reader.next()?.power, reader.next()]).toEqual([3, null]);
});

test.each([
    ['inside', 2],
    ['before', undefined],
])('after an undo, a message that was read %s the step gives %p', (when, power) => {
    const world = new ecs.World();
    const reader = resolve(world, readerOf(Boom, 'ears'));
    const history = new UndoHistory(world);
    resolve(world, writerOf(Boom)).send().power = 2;
    if (when === 'before') reader.next();
    history.record('build', () => (reader.next(), world.createEntity()));
    history.undo();
    expect(reader.next()?.power).toBe(power);
});

test('an unread message with undeclared data is pointed out, and nothing in the survivors game is', () => {
    @named('Vague')
    class Vague {
        power = 0;
    }
    const game = createSurvivors();
    game.start(5, { horde: 20 });
    for (let tick = 0; tick < 60; tick++) game.tick(botInput(tick));
    expect(findUnsaved(game.world)).toEqual([]);
    resolve(game.world, readerOf(Vague, 'ears'));
    resolve(game.world, writerOf(Vague)).send().power = 3;
    expect(findUnsaved(game.world)).toEqual([expect.stringMatching(/^"Vague".*\(power\)/)]);
});

test('the survivors game goes on alike from a save, from JSON and from a rollback, through a pause', () => {
    const game = createSurvivors();
    const play = (target: typeof game, from: number, to: number) => {
        for (let tick = from; tick < to; tick++) target.tick(botInput(tick));
    };
    game.start(5, { horde: 60 });
    play(game, 0, 380);
    const [bytes, text, snapshot] = [save(game.world), saveJson(game.world), capture(game.world)];
    play(game, 380, 560);
    for (const data of [bytes, text]) {
        const copy = createSurvivors();
        load(copy.world, data);
        play(copy, 380, 560);
        expect(diff(game.world, copy.world)).toBeNull();
    }
    const end = checksum(game.world);
    restore(game.world, snapshot);
    expect(checksum(game.world)).not.toBe(end);
    play(game, 380, 560);
    expect(checksum(game.world)).toBe(end);
});

test('the replay sample prints four equal checksums', () => {
    const sums = node(['scripts/run.mjs', 'samples/replay/headless.ts', '240', '2', '100']).match(
        /\b[0-9a-f]{8}$/gm,
    )!;
    expect(sums).toEqual(Array(4).fill(sums[0]));
});
