import { ecs } from 'creator-ecs';
import { spawnMany } from 'creator-ecs/packed';
import { checksum, load, save, UndoHistory } from 'creator-ecs/save';
import { field, named } from 'creator-ecs/schema';
import { Bag, Health, Hero, Mutate, Position, refusal, Spark, Target } from './fixtures';

function setup(maxSteps?: number) {
    const world = new ecs.World();
    const hero = world.createEntity(Hero).addComponents(Position, Health);
    const history = new UndoHistory(world, { maxSteps });
    const position = hero.get(Position);
    return {
        world,
        hero,
        history,
        position,
        move: (x: number) => history.record(`to ${x}`, () => (position.x = x)),
    };
}

test('undoing a destroy brings the entity back, and references to it resolve again', () => {
    const { world, hero, history } = setup();
    const target = world.createEntityWithComp(Target);
    target.of = hero.ref();
    hero.level = 4;
    history.record('kill', () => hero.destroy());
    expect(target.of.get()).toBeNull();
    const usurper = world.createEntityWithComps(Position);
    history.undo();
    expect(target.of.get()).toMatchObject({ eid: 1, level: 4, constructor: Hero });
    expect(usurper.isAlive).toBe(true);
    history.redo();
    expect(target.of.get()).toBeNull();
});

test('an undone entity keeps its id to itself', () => {
    const { world, history } = setup();
    history.record('spawn', () => world.createEntityWithComps(Health));
    history.undo();
    expect(world.createEntity().eid).toBe(3);
    history.redo();
    expect(world.getEntityByEid(2)!.has(Health)).toBe(true);
});

test('only what the step changed is taken back', () => {
    const { hero, history, position, move } = setup();
    move(5);
    position.y = 7;
    history.undo();
    expect([position.x, position.y]).toEqual([0, 7]);
    hero.destroy();
    expect([history.redo(), hero.isAlive]).toEqual([true, false]);
});

test('systems see an undo as exits and enters', () => {
    const { world, hero, history } = setup();
    const calls: string[] = [];
    class Watch extends ecs.ComblockSystem {
        filter = () => ecs.allOf(Health);
        entityEnter = (entities: ecs.Entity[]) => calls.push('+' + entities.map((e) => e.eid));
        entityRemove = (entities: ecs.Entity[]) => calls.push('-' + entities.map((e) => e.eid));
    }
    const root = new ecs.RootSystem(world).add(new Watch());
    world.createEntityWithComps(Health);
    for (const action of [
        () => {},
        () => history.record('kill', () => hero.destroy()),
        () => history.undo(),
    ]) {
        action();
        root.execute();
    }
    expect(calls).toEqual(['+1,2', '-1', '+1']);
});

test('steps nest into one step, and a step that changes nothing is none', () => {
    const { world, history, move } = setup();
    const start = checksum(world);
    history.record('both', () => (move(1), history.execute(new Mutate(5))));
    history.record('idle', () => {});
    history.execute(new Mutate());
    expect(history.undoLabels).toEqual(['both', 'Mutate']);
    while (history.canUndo) history.undo();
    expect([checksum(world), history.redoLabels]).toEqual([start, ['Mutate', 'both']]);
});

test('a gesture is one step, or none if it is cancelled', () => {
    const { history, position, move } = setup();
    for (const keep of [true, false]) {
        history.begin('drag');
        move(position.x + 1);
        position.x++;
        expect(refusal(() => history.undo())).toMatch(/REENTRANT_COMMAND/);
        history[keep ? 'commit' : 'cancel']();
    }
    expect([position.x, history.undoLabels]).toEqual([2, ['drag']]);
    expect(refusal(() => history.commit())).toMatch(/REENTRANT_COMMAND/);
});

test('a step that throws is taken back whole', () => {
    const { world, hero, history } = setup();
    const start = checksum(world);
    const fail = () => {
        hero.destroy();
        world.createEntity();
        throw new Error('half way');
    };
    expect(() => history.record('fail', fail)).toThrow('half way');
    expect([checksum(world), history.canUndo]).toEqual([start, false]);
});

test('the history is bounded, a new step drops the undone ones, and a load drops all', () => {
    const { world, history, position, move } = setup(3);
    for (let x = 1; x <= 5; x++) move(x);
    while (history.undo());
    expect(position.x).toBe(2);
    move(9);
    expect([history.canRedo, history.undoLabels]).toEqual([false, ['to 9']]);
    load(world, save(world));
    expect(history.undo()).toBe(false);
});

describe.each<[string, (hero: Hero) => void]>([
    ['a number', (hero) => (hero.get(Position).y = undefined!)],
    ['a vector', (hero) => (hero.add(Target).aim = null!)],
    ['a reference', (hero) => (hero.add(Target).of = new ecs.World().createEntity().ref())],
])('a step that spoils %s', (_, spoil) => {
    test.each([true, false])('is taken back whole (it throws by itself: %s)', (throws) => {
        const { world, hero, history, move } = setup();
        move(1);
        const start = checksum(world);
        const step = () => {
            world.createEntityWithComps(Health);
            hero.remove(Health);
            spoil(hero);
            if (throws) throw new Error('half way');
        };
        expect(() => history.record('bad', step)).toThrow(throws ? 'half way' : /entity 1/);
        expect([checksum(world), history.undoLabels]).toEqual([start, ['to 1']]);
        expect(world.createEntity().eid).toBe(3);
    });
});

test('inside a map or an object too, only what the step changed is taken back', () => {
    const { hero, history } = setup();
    const bag = hero.add(Bag);
    bag.counts.set('wood', 5).set('stone', 1).set('fish', 1);
    bag.extra = { door: 'shut', deep: { a: 1 } };
    const extra = () => bag.extra as any;
    history.record('craft', () => {
        bag.counts.set('wood', 2).set('axe', 1).set('fish', 2).delete('stone');
        bag.hand.name = 'axe';
        extra().deep.a = 2;
    });
    bag.counts.set('gold', 9).delete('fish');
    bag.hand.owner = hero.ref();
    extra().door = 'open';
    extra().deep.b = 3;
    const state = () => [Object.fromEntries(bag.counts), bag.hand.name, bag.hand.owner?.eid, bag.extra];
    history.undo();
    expect(state()).toEqual([
        { wood: 5, stone: 1, gold: 9 },
        'stick',
        1,
        { door: 'open', deep: { a: 1, b: 3 } },
    ]);
    history.redo();
    expect(state()).toEqual([{ wood: 2, axe: 1, gold: 9 }, 'axe', 1, { door: 'open', deep: { a: 2, b: 3 } }]);
});

test('a clear between steps empties the history, and one inside a step is undone with it', () => {
    const { world, history, move } = setup();
    move(1);
    history.record('wipe', () => world.clear());
    expect(history.undoLabels).toEqual(['to 1', 'wipe']);
    history.undo();
    expect(world.activeEntityCount()).toBe(1);
    world.clear();
    expect([history.canUndo, history.canRedo]).toEqual([false, false]);
});

describe('a number that has changed since the step', () => {
    test('keeps that change if it is a total, within the range of its type', () => {
        const world = new ecs.World();
        const entity = world.createEntityWithComps(Health, Spark);
        const history = new UndoHistory(world, { totals: [Health, Spark] });
        history.record('buy', () => ((entity.get(Health).hp -= 4), (entity.get(Spark).age += 10)));
        entity.get(Health).hp += 100;
        entity.get(Spark).age = 3;
        history.undo();
        expect([entity.get(Health).hp, entity.get(Spark).age]).toEqual([110, 0]);
        history.redo();
        expect(entity.get(Health).hp).toBe(106);
    });

    class Coins {
        @field.i32 gold = 10;
    }

    @named('Stock')
    class Stock {
        @field.object(Coins) coins = new Coins();
        @field.nullable(field.f64) bonus: number | null = 10;
        @field.map(field.u8) map = new Map([['wood', 10]]);
        @field.record(field.u8) record: Record<string, number> = { wood: 10 };
        @field.f64 best = Infinity;
    }

    /** A count of 0 has no key. */
    const keyed = (get: (stock: Stock) => Map<string, number>, key: string) => (stock: Stock, by: number) => {
        const count = (get(stock).get(key) ?? 0) + by;
        if (count === 0) get(stock).delete(key);
        else get(stock).set(key, count);
        return count;
    };

    describe.each<[string, (stock: Stock, by: number) => number, number]>([
        ['a nested object', (stock, by) => (stock.coins.gold += by), -4],
        ['a nullable', (stock, by) => (stock.bonus! += by), -4],
        ['a record', (stock, by) => (stock.record.wood += by), -4],
        ['a new key of a record', (stock, by) => (stock.record.axe = (stock.record.axe ?? 0) + by), 1],
        ['a map', keyed((stock) => stock.map, 'wood'), -4],
        ['a key that the step took out of a map', keyed((stock) => stock.map, 'wood'), -10],
        ['a new key of a map', keyed((stock) => stock.map, 'axe'), 1],
    ])('in %s', (_, add, by) => {
        function play(totals: (typeof Stock)[]) {
            const world = new ecs.World();
            const stock = world.resource(Stock);
            const history = new UndoHistory(world, { totals });
            const start = add(stock, 0);
            history.record('trade', () => add(stock, by));
            add(stock, 3);
            return { world, history, gain: () => add(stock, 0) - start };
        }

        test('is a total too', () => {
            const { history, gain } = play([Stock]);
            history.undo();
            expect(gain()).toBe(3);
            history.redo();
            expect(gain()).toBe(3 + by);
        });

        test('or else is pointed out', () => {
            const { world, history, gain } = play([]);
            const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
            const root = new ecs.RootSystem(world);
            root.initDebug({ overlay: false });
            history.undo();
            root.stopDebug();
            expect([gain(), String(warn.mock.calls)]).toEqual([0, expect.stringMatching(/Stock\..*totals/)]);
            warn.mockRestore();
        });
    });

    test('is a total in a listed class wherever that is nested, and never becomes NaN', () => {
        const world = new ecs.World();
        const stock = world.resource(Stock);
        for (const totals of [[Coins], [Stock]]) {
            const history = new UndoHistory(world, { totals });
            const gold = stock.coins.gold;
            history.record('buy', () => ((stock.coins.gold -= 4), (stock.best = 5)));
            stock.coins.gold += 3;
            stock.best = -Infinity;
            history.undo();
            expect([stock.coins.gold, stock.best]).toEqual([gold + 3, Infinity]);
        }
    });

    test('otherwise gets its old value, which debug mode points out', () => {
        const { world, history, position, move } = setup();
        const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
        const root = new ecs.RootSystem(world);
        root.initDebug({ overlay: false });
        move(5);
        history.undo();
        history.redo();
        expect(warn).not.toHaveBeenCalled();
        position.x++;
        history.undo();
        root.stopDebug();
        expect([position.x, String(warn.mock.calls)]).toEqual([
            0,
            expect.stringMatching(/Position.x.*totals/),
        ]);
        warn.mockRestore();
    });
});

test.each<[string, (history: UndoHistory, make: () => void) => void]>([
    ['undone', (history, make) => (history.record('make', make), history.undo())],
    ['cancelled', (history, make) => (history.begin('make'), make(), history.cancel())],
])('a singleton whose making is %s leaves nothing behind', (_, takeBack) => {
    const { world, history } = setup();
    takeBack(history, () => (world.getSingleton(Bag).title = 'gone'));
    const twin = new ecs.World();
    load(twin, save(world));
    expect(checksum(twin)).toBe(checksum(world));
    spawnMany(world, 1, [Spark]);
    expect([world.getEntityByEid(3)!.eid, world.getSingleton(Bag).title]).toEqual([3, '']);
});
