import fc from 'fast-check';
import { ecs } from 'creator-ecs';
import {
    askerOf,
    bind,
    childrenOf,
    defineMachine,
    defineQueue,
    FieldIndex,
    FixedStep,
    Interval,
    Parent,
    handlerOf,
    Random,
    readerOf,
    resolve,
    setParent,
    SpatialGrid,
    TimeGroup,
    Timer,
    watcherOf,
    writerOf,
} from 'creator-ecs/gameplay';
import {
    capture,
    checksum,
    diff,
    findUnsaved,
    formerly,
    load,
    restore,
    save,
    saveJson,
    UndoHistory,
} from 'creator-ecs/save';
import { field, named } from 'creator-ecs/schema';
import { executeSplit, newGame, Run } from './support';

@ecs.register('Thing')
class Thing extends ecs.Comp {
    @field.f64 x = 0;
    @field.f64 y = 0;
    @field.u8 team = 0;
    @field.object(Timer) timer = new Timer(2.5, true);
}

@named('Poke')
class Poke {
    @field.i32 force = 0;
}

@named('Reply')
class Reply {
    @field.i32 echo = 0;
}

const Sparks = defineQueue('Sparks', { x: field.f32 }, { capacity: 4, overflow: 'dropOldest' });
const Mood = defineMachine('Mood', {
    initial: 'Calm',
    states: { Calm: { after: { seconds: 3, to: 'Cross' } }, Cross: { after: { seconds: 2, to: 'Calm' } } },
});

/** A small game that uses every kind of gameplay state, and logs all that it observes. */
function createGame() {
    const { world, root } = newGame();
    const log: unknown[] = [];
    const random = resolve(world, Random);
    const things = world.createGroup(ecs.allOf(Thing));
    const grid = new SpatialGrid(things, { cellSize: 4, position: (entity) => entity.get(Thing) });
    const teams = new FieldIndex(world, Thing, 'team');
    const pokes = resolve(world, writerOf(Poke));
    const handler = resolve(world, handlerOf(Poke));
    const slowReader = resolve(world, readerOf(Poke, 'slow'));
    const asker = resolve(world, askerOf(Poke, Reply, 'asker'));
    const sparks = resolve(world, Sparks);
    const play = new TimeGroup('play');
    const ids = (entities: readonly ecs.Entity[]) => entities.map((entity) => entity.eid).join();

    function act() {
        const born = world.createEntityWithComps(Thing, Mood.component);
        Object.assign(born.get(Thing), {
            x: random.range(-9, 9),
            y: random.range(-9, 9),
            team: random.int(0, 2),
        });
        const other = random.pick(things.matchEntities);
        if (other !== born) setParent(born, other);
        other.add(Thing).team = random.int(0, 2);
        other.get(Thing).x += 1;
        pokes.addTo(other).force += 1;
        asker.ask(other, born).force = random.int(1, 99);
        sparks.columns.x[sparks.push()] = random.float();
        if (random.chance(0.3)) Mood.push(other, 'Cross');
        else if (other.get(Mood.component).stack.length > 0) Mood.pop(other);
        log.push(ids(grid.inRadius(0, 0, 6)), ids(teams.get(1)), ids(childrenOf(other)));
        if (random.chance(0.15)) other.destroy();
        if (random.chance(0.2)) play.clock.paused = !play.clock.paused;
        if (random.chance(0.2)) play.clock.timeScale = random.range(0.5, 2);
        while (asker.next()) log.push(asker.ticket, asker.from?.eid);
    }
    function serve(dt: number) {
        for (let poke = handler.next(); poke; poke = handler.next()) {
            log.push((handler.answer(Reply).echo = poke.force), handler.target?.eid);
        }
        things.forEach((entity) => log.push(entity.get(Thing).timer.advance(dt), Mood.stateOf(entity)));
    }
    function catchUp() {
        for (let poke = slowReader.next(); poke; poke = slowReader.next()) log.push(poke.force);
        for (let at = sparks.shift(); at >= 0; at = sparks.shift()) log.push(sparks.columns.x[at]);
    }
    play.add(new Run(serve)).add(Mood.createSystem());
    root.add(new FixedStep('tick', { step: 1 }).add(new Run(act)).add(play));
    root.add(new Interval('slow', 6).add(new Run(catchUp)));
    const playOn = (dts: number[], split = false) => {
        log.length = 0;
        for (const dt of dts) {
            if (split) executeSplit(root, dt);
            else root.execute(dt);
        }
        return { log: log.join(' '), checksum: checksum(world) };
    };
    return { world, root, playOn };
}

const dts = fc.array(
    fc.nat(10).map((n) => n / 4),
    { maxLength: 20, size: 'max' },
);

test('a world saved at any frame goes on identically in a new world, and after a rollback', () => {
    const property = fc.property(fc.nat(), dts, dts, fc.boolean(), (seed, before, after, asJson) => {
        const original = createGame();
        resolve(original.world, Random).seed(seed);
        original.playOn(before);
        const loaded = createGame();
        load(loaded.world, asJson ? saveJson(original.world) : save(original.world));
        expect(diff(original.world, loaded.world)).toBeNull();
        const snapshot = capture(original.world);
        const expected = original.playOn(after);
        expect(loaded.playOn(after, true)).toEqual(expected);
        for (let i = 0; i < 2; i++) {
            restore(original.world, snapshot);
            expect(original.playOn(after)).toEqual(expected);
        }
    });
    fc.assert(property, { seed: 6, numRuns: 60 });
});

test("none of the library's own state is reported as left out of a save", () => {
    const { world, playOn } = createGame();
    playOn([3, 2]);
    world.createEntityWithComps(Parent);
    expect(findUnsaved(world)).toEqual([]);
});

test('a watcher changes no checksum, and gets no old message after a load', () => {
    const [plain, watched] = [createGame(), createGame()];
    const watcher = resolve(watched.world, watcherOf(Poke));
    expect(watched.playOn([3, 2])).toEqual(plain.playOn([3, 2]));
    expect(watcher.pending).toBeGreaterThan(0);
    load(watched.world, save(plain.world));
    expect(watcher.next()).toBeNull();
});

test('readers and queues that come after the load find their data, and a removed reader holds nothing back', () => {
    const source = newGame().world;
    for (const name of ['kept', 'removed']) resolve(source, readerOf(Poke, name));
    resolve(source, writerOf(Poke)).send().force = 5;
    const sparks = resolve(source, Sparks);
    sparks.columns.x[sparks.push()] = 0.5;

    const { world, root } = newGame();
    load(world, save(source));
    expect(checksum(world)).toBe(checksum(source));
    expect(resolve(world, readerOf(Poke, 'kept')).next()).toEqual({ force: 5 });
    expect(resolve(world, Sparks).columns.x[resolve(world, Sparks).shift()]).toBe(0.5);
    root.execute();
    expect(resolve(world, readerOf(Poke, 'removed')).next()).toBeNull();
});

test('unread messages and answers of a renamed class reach its readers', () => {
    const source = newGame().world;
    const handler = resolve(source, handlerOf(Poke));
    resolve(source, readerOf(Poke, 'late'));
    resolve(source, askerOf(Poke, Reply, 'asker')).ask().force = 5;
    handler.next();
    handler.answer(Reply).echo = 6;
    formerly('Prod')(Poke);
    formerly('Retort')(Reply);
    function loadWith(name: RegExp, formerName: string) {
        const { world } = newGame();
        const file = JSON.parse(saveJson(source).replace(name, formerName));
        delete file.checksum;
        load(world, JSON.stringify(file));
        return world;
    }
    expect(resolve(loadWith(/Poke/g, 'Prod'), readerOf(Poke, 'late')).next()).toEqual({ force: 5 });
    expect(resolve(loadWith(/Reply/g, 'Retort'), askerOf(Poke, Reply, 'asker')).next()).toEqual({ echo: 6 });
});

test('a loaded hierarchy cascades before anything has asked about it', () => {
    const source = newGame().world;
    const [child, parent] = [source.createEntity(), source.createEntity()];
    setParent(child, parent);
    const { world } = newGame();
    load(world, save(source));
    world.getEntityByEid(parent.eid)!.destroy();
    expect(world.activeEntityCount()).toBe(0);
});

test('undoing a destroy puts a child back in its place, with its own children', () => {
    const { world } = newGame();
    const [top, a, b, c, under] = [1, 2, 3, 4, 5].map(() => world.createEntity());
    for (const child of [c, b, a]) setParent(child, top);
    setParent(under, b);
    const history = new UndoHistory(world);
    history.record('Delete', () => b.destroy());
    history.undo();
    expect(childrenOf(top).map((child) => child.eid)).toEqual([4, 3, 2]);
    expect(childrenOf(childrenOf(top)[1]).map((child) => child.eid)).toEqual([5]);
});

test('a binding shows the value that a rollback brings back', () => {
    const { world, root } = newGame();
    const entity = world.createEntityWithComps(Thing);
    const shown: number[] = [];
    bind(entity, Thing, 'team', (team) => shown.push(team));
    const snapshot = capture(world);
    entity.add(Thing).team = 2;
    root.execute();
    restore(world, snapshot);
    expect(shown).toEqual([0, 2, 0]);
});
