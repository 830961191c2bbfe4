import { ecs } from 'creator-ecs';
import { spawnMany } from 'creator-ecs/packed';
import { checksum, diff, findUnsaved, keepLocal, load, merge, save, saveJson } from 'creator-ecs/save';
import { field, named } from 'creator-ecs/schema';
import fc from 'fast-check';
import {
    Bag,
    contents,
    Dice,
    Health,
    Hero,
    hex,
    Hit,
    Is,
    Item,
    Marker,
    newGame,
    Position,
    refusal,
    Score,
    Spark,
    Target,
    Vec,
} from './fixtures';

@ecs.register('Sprite')
class Sprite extends ecs.Comp {
    @field.string art = '';
    node: object | null = null;
}

@ecs.register('Forgotten')
class Forgotten extends ecs.Comp {
    gold = 0;
}

@ecs.register('EngineThing', false)
class EngineThing {}

@keepLocal
@ecs.register('Selected')
class Selected extends ecs.Comp {
    outline = 1;
}

function copyOf(world: ecs.World, write: (world: ecs.World) => Uint8Array | string = save): ecs.World {
    const copy = new ecs.World();
    load(copy, write(world));
    return copy;
}

describe.each([
    ['bytes', save],
    ['JSON', saveJson],
])('as %s', (_, write) => {
    test('forward, cyclic and dead references resolve as they did, and ids go on from the counter', () => {
        const world = new ecs.World();
        const [bullet, enemy, mourner, gone] = [1, 2, 3, 4].map(() => world.createEntityWithComp(Target));
        bullet.of = enemy.ent.ref();
        enemy.of = bullet.ent.ref();
        mourner.of = gone.ent.ref();
        gone.ent.destroy();
        const copy = copyOf(world, write);
        const targetOf = (id: number) => copy.getEntityByEid(id)!.get(Target).of!;
        expect(targetOf(1).get()).toBe(copy.getEntityByEid(2));
        expect(targetOf(2).get()).toBe(copy.getEntityByEid(1));
        expect(copy.createEntity().eid).toBe(5);
        expect([targetOf(3).eid, targetOf(3).get()]).toEqual([4, null]);
    });

    test('every number and every string comes back exactly', () => {
        const numbers = fc.oneof(
            fc.array(fc.double()),
            fc.array(fc.float()),
            ...[2 ** 7, 2 ** 8, 2 ** 16, 2 ** 32, 2 ** 53 - 1].map((max) =>
                fc.array(fc.integer({ min: -max, max })),
            ),
            fc.array(fc.nat(300), { minLength: 12 }).map((list) => list.map((n) => n + 2 ** 45)),
        );
        const unit = fc.constantFrom(
            'a',
            '剑',
            '😀',
            '\ud83d',
            '\ude00',
            '\ufeff',
            '\0',
            '"',
            '\\',
            '\u2028',
        );
        const texts = fc.string({ unit, maxLength: 250, size: 'max' });
        fc.assert(
            fc.property(numbers, texts, (list, title) => {
                const world = new ecs.World();
                for (const x of list) world.createEntityWithComp(Position).x = x;
                Object.assign(world.createEntityWithComp(Bag), { title, extra: { deep: [title] } });
                const copy = copyOf(world, write);
                expect(copy.query(ecs.allOf(Position)).map((e) => e.get(Position).x)).toEqual(list);
                expect(copy.getSingleton(Bag)).toMatchObject({ title, extra: { deep: [title] } });
            }),
            { seed: 1, numRuns: 60 },
        );
    });

    test('classes come back: of entities, vectors and nested values', () => {
        const world = new ecs.World();
        const hero = world.createEntity(Hero).addComponents(Target, Bag);
        hero.level = 9;
        Object.assign(hero.get(Target).aim, { x: 3, y: 4 });
        hero.get(Bag).items.push(new Item());
        const loaded = copyOf(world, write).getEntityByEid<Hero>(1)!;
        expect([loaded.constructor, loaded.level, loaded.get(Target).aim.length()]).toEqual([Hero, 9, 5]);
        expect([loaded.get(Bag).hand.constructor, loaded.get(Bag).items[0].constructor]).toEqual([
            Item,
            Item,
        ]);
    });

    test('the singleton is the same one of several holders, and a component set aside comes back with its data', () => {
        const world = new ecs.World();
        world.createEntityWithComp(Score).points = 1;
        world.addSingleton(Object.assign(new Score(), { points: 2 }));
        const health = world.createEntityWithComp(Health);
        health.hp = 77;
        health.ent.remove(Health, false);
        const copy = copyOf(world, write);
        expect(copy.getSingleton(Score).points).toBe(2);
        expect(copy.getEntityByEid(3)!.has(Health)).toBe(false);
        expect(copy.getEntityByEid(3)!.add(Health).hp).toBe(77);
    });

    test('an unread event still expires 600 frames after it was raised', () => {
        class Asleep extends ecs.EventSystem {
            enabled = false;
            filter = () => ecs.allOf(Marker);
            event = () => ecs.allOf(Hit);
            eventCallback() {}
        }
        const [first, second] = [1, 2].map(() => new ecs.RootSystem(new ecs.World()).add(new Asleep()));
        first.world.createEntityWithComp(Hit);
        for (let i = 0; i < 590; i++) first.execute();
        load(second.world, write(first.world));
        const lifeLeft = (root: ecs.RootSystem) => {
            let frames = 0;
            for (; root.world.activeEntityCount() > 0; frames++) root.execute();
            return frames;
        };
        expect([lifeLeft(first), lifeLeft(second)]).toEqual([10, 10]);
    });
});

test('packed entities across many chunks, made in bulk, come back', () => {
    const world = new ecs.World();
    spawnMany(world, 9000, [Spark, Is.Burning]);
    for (const id of [1, 4095, 4096, 9000]) world.getEntityByEid(id)!.get(Spark).heat = id;
    const copy = copyOf(world);
    expect([1, 2, 4095, 4096, 9000].map((id) => copy.getEntityByEid(id)!.get(Spark).heat)).toEqual([
        1, 1, 4095, 4096, 9000,
    ]);
    expect(copy.createGroup(ecs.allOf(Spark, Is.Burning)).count).toBe(9000);
});

test('large columns of many class components keep their own values', () => {
    @ecs.register('Wide')
    class Wide extends ecs.Comp {}
    const names = Array.from({ length: 16 }, (_, i) => 'n' + i);
    for (const name of names) field.f64(Wide.prototype, name);
    const world = new ecs.World();
    const valuesOf = (row: number) => Object.fromEntries(names.map((name, i) => [name, row * 16 + i]));
    for (let row = 0; row < 1100; row++) Object.assign(world.createEntityWithComp(Wide), valuesOf(row));
    expect(copyOf(world).getEntityByEid(1100)!.get(Wide)).toMatchObject(valuesOf(1099));
});

test('loading clears the old entities, writes the data, and only then tells observers', () => {
    @named('Weather')
    class Weather {
        @field.f64 wind = 0;
        live = 0;
        onBeforeSave() {
            this.wind = this.live;
        }
        onAfterLoad() {
            this.live = this.wind;
            calls.push('onAfterLoad');
        }
    }
    const calls: string[] = [];
    const world = new ecs.World();
    const sprite = Object.assign(world.createEntityWithComp(Sprite), { art: 'orc', node: {} });
    const weather = Object.assign(world.resource(Weather), { live: 3 });
    const bytes = save(world);
    sprite.art = 'elf';
    weather.live = 8;
    const group = world.createGroup(ecs.allOf(Sprite));
    group.onExit((e, reason) => calls.push(`${reason} ${e.get(Sprite).art}`));
    group.onEnter((e) => calls.push(`enter ${e.get(Sprite).art} ${e.get(Sprite).node} ${weather.live}`));
    world.observe({ restored: () => calls.push('restored') });
    load(world, bytes);
    expect(calls).toEqual(['cleared elf', 'onAfterLoad', 'enter orc null 3', 'restored']);
});

test('a resource that the save lacks goes back to its start, where it counts as absent', () => {
    const world = new ecs.World();
    const [bytes, sum] = [save(world), checksum(world)];
    const dice = world.resource(Dice);
    expect(checksum(world)).toBe(sum);
    dice.roll(6);
    expect(checksum(world)).not.toBe(sum);
    load(world, bytes);
    expect([dice.state, checksum(world)]).toEqual([1, sum]);
});

test('a singleton that a system has kept stays the same object across a load', () => {
    const world = new ecs.World();
    const score = world.getSingleton(Score);
    score.points = 5;
    const bytes = save(world);
    score.points = 6;
    load(world, bytes);
    expect(world.getSingleton(Score)).toBe(score);
    expect(score.points).toBe(5);
});

test('a world can be saved in the middle of a loop or a destruction, but not loaded', () => {
    const { world } = newGame(5, 30);
    const group = world.createGroup(ecs.allOf(Position));
    const saves: Uint8Array[] = [];
    group.onExit(() => {
        saves.push(save(world));
        expect(refusal(() => load(world, saves[0]))).toMatch(/WORLD_BUSY/);
    });
    group.forEach((entity) => entity.destroy());
    expect(saves.length).toBeGreaterThan(2);
    for (const bytes of saves) load(new ecs.World(), bytes);
    expect(hex(saves.pop()!)).toBe(hex(save(world)));
});

test('a system can load its world from update', () => {
    const { world, root, run } = newGame(5, 30);
    const [bytes, expected] = [save(world), contents(world)];
    class Loader extends ecs.ExecuteSystem {
        filter = () => ecs.allOf();
        update() {
            load(world, bytes);
        }
    }
    root.add(new Loader());
    run(3);
    expect(contents(world)).toEqual(expected);
});

describe('what is left out', () => {
    function mixedWorld() {
        const world = new ecs.World();
        world
            .createEntityWithComps(Sprite, Marker, Forgotten, new EngineThing(), Selected)
            .get(Forgotten).gold = 5;
        return world;
    }

    test('local types are neither saved nor hashed; a component with no fields comes back new', () => {
        const world = mixedWorld();
        const copy = copyOf(world);
        const entity = copy.getEntityByEid(1)!;
        expect(copy.listTypes(entity).map((type) => type.name)).toEqual(['Marker', 'Sprite', 'Forgotten']);
        expect([entity.get(Forgotten).gold, checksum(copy)]).toEqual([0, checksum(world)]);
    });

    test('a number, string or boolean with no @field is pointed out once a load would change it', () => {
        @ecs.register('HalfDeclared')
        class HalfDeclared extends ecs.Comp {
            @field.f64 by = 0;
            left = 0;
            _shown = 0;
            view: object | null = null;
        }
        @named('HalfKept')
        class HalfKept {
            @field.f64 gold = 0;
            won = false;
        }
        const world = new ecs.World();
        const [first] = [1, 2].map(() => world.createEntityWithComp(HalfDeclared));
        const kept = Object.assign(world.resource(HalfKept), { gold: 3 });
        Object.assign(first, { by: 1, _shown: 1, view: {} });
        expect(findUnsaved(world)).toEqual([]);
        first.left = 3;
        kept.won = true;
        expect(findUnsaved(world)).toEqual([
            expect.stringMatching(/^"HalfDeclared" .*\(left\)/),
            expect.stringMatching(/^"HalfKept" .*\(won\)/),
        ]);
    });

    test('debug mode points it out, once', () => {
        const world = mixedWorld();
        expect(findUnsaved(world)).toEqual([
            expect.stringMatching(/^"EngineThing" .* canNew/),
            expect.stringMatching(/^"Forgotten" .*\(gold\)/),
        ]);
        const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
        save(world);
        expect(warn).not.toHaveBeenCalled();
        const root = new ecs.RootSystem(world);
        root.initDebug({ overlay: false });
        save(world);
        save(world);
        root.stopDebug();
        expect(warn.mock.calls.map(String)).toEqual([
            expect.stringContaining('EngineThing'),
            expect.stringContaining('Forgotten'),
        ]);
        warn.mockRestore();
    });
});

describe('what cannot be saved is refused by name', () => {
    const other = new ecs.World().createEntity().ref();
    test.each<[string, (entity: any) => unknown, RegExp]>([
        [
            'a string in a number',
            (e) => (e.add(Position).x = '1'),
            /INVALID_VALUE.*entity 2: Position.x must be a number/,
        ],
        [
            'a fraction in an integer',
            (e) => (e.add(Health).hp = 0.5),
            /entity 2: Health.hp must be an integer/,
        ],
        ['no member of the enum', (e) => (e.add(Health).team = 2), /entity 2: Health.team must be one of/],
        ['a missing vector', (e) => (e.add(Target).aim = null), /entity 2: Target.aim must be an object/],
        ['an entity for a reference', (e) => (e.add(Target).of = e), /Target.of is an entity.*entity.ref/],
        [
            'a reference to another world',
            (e) => (e.add(Target).of = other),
            /WRONG_WORLD.*entity 2: Target.of/,
        ],
        [
            'such a reference, nested',
            (e) => (e.add(Bag).hand.owner = other),
            /WRONG_WORLD.*entity 2: Bag.hand/,
        ],
        ['a wrong item', (e) => e.add(Bag).items.push(new Vec()), /entity 2: Bag.items\[0\]/],
        [
            'a value that holds itself',
            (e) => (e.add(Bag).extra = []).push(e.get(Bag).extra as never),
            /VALUE_TOO_LARGE/,
        ],
        [
            'an unnamed entity class',
            (e) => e.world.createEntity(class Ghost extends ecs.Entity {}),
            /NO_STABLE_NAME.*Ghost.*@named/,
        ],
    ])('%s', (_, spoil, message) => {
        const world = new ecs.World();
        world.createEntityWithComps(Position, Health, Target, Bag);
        spoil(world.createEntity());
        expect(refusal(() => save(world))).toMatch(message);
    });

    test('either of two tags with one name, on an entity, in a field or in a matcher', () => {
        const classes = [1, 2].map(() => ecs.registerTag()(Object.assign(class {}, { Dead: 0 })));
        for (const { Dead } of classes) {
            for (const use of [
                (e: ecs.Entity) => e.add(Dead),
                (e: ecs.Entity) => (e.add(Bag).likes = Dead),
                (e: ecs.Entity) => e.world.createGroup(ecs.excludeOf(Dead)),
            ]) {
                const world = new ecs.World();
                use(world.createEntity());
                expect(refusal(() => save(world))).toMatch(/NO_STABLE_NAME.*"Dead.*registerTag\('Scope'\)/);
            }
        }
    });
});

describe('checksum and diff', () => {
    function build(shuffled = false) {
        const world = new ecs.World();
        const first = world.createEntity();
        if (shuffled) first.destroy();
        const entity = world
            .createEntity(Hero)
            .addComponents(Position, Health, Target, Bag, Spark, Is.Frozen);
        first.destroy();
        if (shuffled) world.createGroup(ecs.allOf(Position));
        entity.get(Bag).extra = shuffled ? { a: 1, b: 2 } : { b: 2, a: 1 };
        return entity;
    }

    test('slots, groups and the order of keys play no part', () => {
        expect(checksum(build(true).world)).toBe(checksum(build().world));
        expect(diff(build(true).world, build().world)).toBeNull();
    });

    test.each<[string, (hero: Hero) => unknown]>([
        [
            'entity 2: Position.x is 0 in the first world and "-0" in the second',
            (e) => (e.get(Position).x = -0),
        ],
        ['entity 2: Health.shielded is false', (e) => (e.get(Health).shielded = true)],
        ['entity 2: Target.of is null in the first world and 2', (e) => (e.get(Target).of = e.ref())],
        ['entity 2: Target.aim is {"x":0,"y":0}', (e) => (e.get(Target).aim.y = 1e-320)],
        ['entity 2: Bag.hand', (e) => (e.get(Bag).hand.name = 'stock')],
        ['entity 2: Spark.age', (e) => e.get(Spark).age++],
        ['entity 2: Hero.level', (e) => e.level++],
        ['entity 2: Is.Frozen is only in the first', (e) => e.remove(Is.Frozen)],
        ['entity 2: Marker is only in the second', (e) => e.add(Marker)],
        ['entity 2: Health is only in the first', (e) => e.remove(Health, false)],
        ['entity 2 is only in the first', (e) => e.destroy()],
        ['entity 3 is only in the second', (e) => e.world.createEntity()],
        ['resource Dice.state is 1', (e) => e.world.resource(Dice).roll(2)],
    ])('%s', (message, change) => {
        const [a, b] = [build(), build(true)];
        const worlds = [a.world, b.world];
        change(b);
        expect(checksum(worlds[1])).not.toBe(checksum(worlds[0]));
        expect(diff(worlds[0], worlds[1])!.message).toContain(message);
    });
});

describe('merge', () => {
    test('adds copies under new ids, with references mapped, and leaves the running game alone', () => {
        const source = new ecs.World();
        const [a, b, dead] = [source.createEntity(Hero), source.createEntity(), source.createEntity()];
        b.addComponents(Position, Spark, Bag).get(Bag).hand.owner = a.ref();
        a.addComponents(Position).add(Target).of = b.ref();
        b.add(Target).of = dead.ref();
        b.get(Spark).heat = 4;
        dead.destroy();
        source.createGroup(ecs.allOf(Health));
        b.add(Health);
        a.add(Health);
        source.resource(Dice).state = 5;

        const { world, run } = newGame(2, 20);
        const healthy = world.createGroup(ecs.allOf(Health));
        const [before, dice] = [contents(world) as unknown[], world.resource(Dice).state];
        const [first, second] = [1, 2].map(() => merge(world, save(source)).entities);
        expect((contents(world) as unknown[]).slice(0, -4)).toEqual(before);
        expect(world.resource(Dice).state).toBe(dice);
        for (const ids of [first, second]) {
            const [newA, newB] = [ids.get(1)!.get()!, ids.get(2)!.get()!];
            expect(newA).toBeInstanceOf(Hero);
            expect(newA.get(Target).of!.get()).toBe(newB);
            expect(newB.get(Bag).hand.owner!.get()).toBe(newA);
            expect([newB.get(Spark).heat, newB.get(Target).of!.get()]).toEqual([4, null]);
            expect(world.createEntity().eid).toBeGreaterThan(newB.get(Target).of!.eid);
        }
        const order = [first.get(2), first.get(1), second.get(2), second.get(1)].map((ref) => ref!.eid);
        expect(healthy.matchEntities.slice(-4).map((e) => e.eid)).toEqual(order);
        expect(run(1).find((line) => line.startsWith('in '))).toContain(`${order[1]}H`);
    });
});
