// Each `build` is a release of a game, with a registry of its own.

type Modules = typeof import('creator-ecs') &
    typeof import('creator-ecs/gameplay') &
    typeof import('creator-ecs/save') &
    typeof import('creator-ecs/schema');

function build() {
    let modules!: Modules;
    jest.isolateModules(() => {
        modules = {
            ...require('creator-ecs'),
            ...require('creator-ecs/schema'),
            ...require('creator-ecs/save'),
            ...require('creator-ecs/gameplay'),
        };
    });
    const { ecs, defineFields } = modules;
    const define = (Base: any, fields: Record<string, [any, unknown]>): any => {
        const Class = class extends Base {
            constructor() {
                super();
                for (const key in fields) this[key] = JSON.parse(JSON.stringify(fields[key][1]));
            }
        };
        defineFields(Class, Object.fromEntries(Object.entries(fields).map(([key, [type]]) => [key, type])));
        return Class;
    };
    return {
        ...modules,
        world: new ecs.World(),
        component: (name: string, fields: Record<string, [any, unknown]>) =>
            ecs.register(name)(define(ecs.Comp, fields)),
        namedClass(name: string, Base: any, fields: Record<string, [any, unknown]>) {
            const Class = define(Base, fields);
            modules.named(name)(Class);
            return Class;
        },
        tag: (name: string): number =>
            (ecs.registerTag()(Object.assign(class {}, { [name]: 0 })) as any)[name],
    };
}

test('the order of registration and of fields plays no part', () => {
    const [a, b] = [false, true].map((reversed) => {
        const game = build();
        const flip = <T>(list: T[]) => (reversed ? list.slice().reverse() : list);
        const fields = Object.fromEntries(flip(['x', 'y']).map((key) => [key, [game.field.f64, 0]])) as any;
        const [A, B, T] = flip(
            flip([
                () => game.component('A', fields),
                () => game.component('B', fields),
                () => game.tag('T'),
            ]).map((make) => make()),
        );
        return { ...game, A, B, T, group: game.world.createGroup(game.ecs.anyOf(A, T).excludeOf(B)) };
    });
    const first = a.world.createEntity();
    a.world.createEntityWithComp(a.T);
    first.add<any>(a.A).y = 5;
    b.load(b.world, a.save(a.world));
    expect(b.group.matchEntities.map((e) => e.eid)).toEqual([2, 1]);
    expect(b.world.getSingleton(b.A)).toMatchObject({ x: 0, y: 5 });
    expect(b.checksum(b.world)).toBe(a.checksum(a.world));
});

describe.each(['save', 'saveJson'] as const)('what %s wrote in an older release', (call) => {
    const old = build();
    const Health = old.component('Health', {
        hp: [old.field.i32, 10],
        junk: [old.field.bool, false],
        friend: [old.field.entity, null],
    });
    const Boss = old.namedClass('Boss', old.ecs.Entity, { rage: [old.field.u8, 1] });
    const boss = old.world.createEntity(Boss).addComponents(Health, old.tag('Dead'));
    Object.assign(boss.get(Health), { hp: 50, friend: boss.ref() });
    old.world.resource<any>(old.namedClass('Purse', Object, {}));
    old.world.createGroup(old.ecs.allOf(Health));
    const data = old[call](old.world);

    function release(fields: (field: Modules['field']) => Record<string, [any, unknown]>, name = 'Health') {
        const game = build();
        const Class = game.component(name, { friend: [game.field.entity, null], ...fields(game.field) });
        const NewBoss = game.namedClass('Chief', game.ecs.Entity, {
            rage: [game.field.f64, 0],
            rank: [game.field.string, 'first'],
        });
        const Gone = game.tag('Gone');
        game.formerly('Boss')(NewBoss);
        game.formerly('Dead')(Gone);
        game.formerly('Purse')(game.namedClass('Wallet', Object, {}));
        return { ...game, Class, Gone };
    }

    test('added fields get their defaults, widened ones their values, and former names their classes', () => {
        const game = release((f) => ({
            hp: [f.f64, 0],
            junk: [f.json, null],
            buffs: [f.array(f.u8), [3]],
            at: [f.vec2, { x: 1, y: 2 }],
        }));
        expect(game.load(game.world, data).skipped).toEqual([]);
        const entity = game.world.getEntityByEid(1)!;
        expect(entity.get(game.Class)).toMatchObject({ hp: 50, junk: false, buffs: [3], at: { x: 1, y: 2 } });
        expect([(entity as any).rage, (entity as any).rank, entity.has(game.Gone)]).toEqual([
            1,
            'first',
            true,
        ]);
    });

    test('migrations run in order, once', () => {
        const game = release((f) => ({ share: [f.f64, 1] }), 'Life');
        game.formerly('Health')(game.Class);
        game.migrate(
            (fields) => void delete fields.junk,
            ({ hp, friend }) => ({ share: hp / 100, friend }),
        )(game.Class);
        game.load(game.world, data);
        game.load(game.world, game[call](game.world));
        const life = game.world.getSingleton<any>(game.Class);
        expect([life.share, life.friend.get()]).toEqual([0.5, life.ent]);

        const newer = game[call](game.world);
        const behind = release((f) => ({ share: [f.f64, 1] }), 'Life');
        expect(() => behind.load(behind.world, newer)).toThrow(/SAVE_TOO_NEW.*version 2 of "Life"/);
    });

    test('a change with no migration, or a migration that throws, is named', () => {
        const game = release((f) => ({ hp: [f.string, ''], junk: [f.bool, false] }));
        expect(() => game.load(game.world, data)).toThrow(/entity 1: Health.hp must be a string, but is 50/);
        game.migrate((fields) => fields.nothing.here)(game.Class);
        expect(() => game.load(game.world, data)).toThrow(/MIGRATION_FAILED.*entity 1: Health: migration 1/);
        expect(game.world.activeEntityCount()).toBe(0);
    });
});

test.each<[string, (fields: any) => object]>([
    ['a field', (fields) => (fields.data = { inner: { list: [{}] } })],
    ['a nested value', (fields) => (fields.data.inner.list[0] = {})],
    ['a nested object', (fields) => Object.assign(fields.data.inner, { list: [{}] })],
])('a step that assigns %s, and so happens to return it, keeps the other fields', (_, step) => {
    const [old, game] = [build(), build()];
    const [Old, New] = [old, game].map(({ component, field }) =>
        component('Hero', { gold: [field.i32, 0], data: [field.json, { inner: { list: [1] } }] }),
    );
    old.world.createEntityWithComp<any>(Old).gold = 500;
    game.migrate(step)(New);
    game.load(game.world, old.save(old.world));
    const { gold, data } = game.world.getSingleton<any>(New);
    expect([gold, data]).toEqual([500, { inner: { list: [{}] } }]);
});

describe.each(['save', 'saveJson'] as const)('classes and names nested in what %s wrote', (call) => {
    function release(swordName: string, tagName: string, swordField: string) {
        const game = build();
        const f = game.field;
        const Sword = game.namedClass(swordName, class {}, { [swordField]: [f.i32, 0] });
        const Bag = game.component('Bag', {
            hand: [f.nullable(f.object(Sword)), null],
            items: [f.array(f.instance()), []],
            byName: [f.record(f.instance()), {}],
            byNumber: [f.nullable(f.map(f.instance())), null],
            likes: [f.componentType, null],
        });
        const loaded = () => {
            const { hand, items, byName, byNumber, likes } = game.world.getSingleton<any>(Bag);
            return { swords: [hand, items[0], byName.best, byNumber.get('7')], likes };
        };
        return { ...game, Sword, Bag, Tag: game.tag(tagName), loaded };
    }
    const old = release('Sword', 'Shiny', 'metres');
    const sword = (metres: number) => Object.assign(new old.Sword(), { metres });
    Object.assign(old.world.getSingleton<any>(old.Bag), {
        hand: sword(1),
        items: [sword(2)],
        byName: { best: sword(3) },
        byNumber: new Map([['7', sword(4)]]),
        likes: old.Tag,
    });
    const data = old[call](old.world);

    test('go through their own steps once, and find their new names', () => {
        const game = release('Blade', 'Bright', 'centimetres');
        game.formerly('Sword')(game.Sword);
        game.formerly('Shiny')(game.Tag);
        game.migrate(({ metres }) => ({ centimetres: metres * 100 }))(game.Sword);
        game.load(game.world, data);
        const newer = game[call](game.world);
        game.load(game.world, newer);
        const swords = [100, 200, 300, 400].map((centimetres) =>
            Object.assign(new game.Sword(), { centimetres }),
        );
        expect(game.loaded()).toStrictEqual({ swords, likes: game.Tag });

        const behind = release('Blade', 'Bright', 'centimetres');
        expect(() => behind.load(behind.world, newer)).toThrow(/SAVE_TOO_NEW.*version 1 of "Blade"/);
    });

    test('are named if they have gone, and are null with skipUnknown', () => {
        const game = release('Club', 'Dull', 'metres');
        expect(() => game.load(game.world, data)).toThrow(
            /SAVE_UNKNOWN_NAME.*"Sword" \(entity 1: Bag.items\)/,
        );
        const { skipped } = game.load(game.world, data, { skipUnknown: true });
        expect(skipped).toEqual(['the class "Sword"', 'the component or tag "Shiny"']);
        expect(game.loaded()).toEqual({ swords: [{ metres: 1 }, null, null, null], likes: null });
    });
});

test('a nested class that was renamed with no formerly() does not go through its steps again', () => {
    function release(name: string) {
        const game = build();
        const Sword = game.namedClass(name, class {}, { length: [game.field.i32, 1] });
        game.migrate((fields) => void (fields.length *= 100))(Sword);
        const Bag = game.component('Bag', { hand: [game.field.nullable(game.field.object(Sword)), null] });
        return { ...game, Sword, bag: () => game.world.getSingleton<any>(Bag) };
    }
    const [old, game] = [release('Sword'), release('Blade')];
    old.bag().hand = new old.Sword();
    const data = old.save(old.world);
    expect(() => game.load(game.world, data)).toThrow(/SAVE_UNKNOWN_NAME.*"Sword".*Bag.hand.*formerly/);
    game.formerly('Sword')(game.Sword);
    game.load(game.world, data);
    expect(game.bag().hand.length).toBe(1);
});

test.each(['before', 'after'])(
    'unread messages are renamed and migrated, for a reader made %s the load',
    (when) => {
        const [old, game] = [build(), build()];
        const Hit = old.namedClass('Hit', class {}, { metres: [old.field.i32, 0] });
        const reader = old.resolve(old.world, old.readerOf(Hit, 'ears'));
        for (const metres of [1, 2, 3]) old.resolve(old.world, old.writerOf<any>(Hit)).send().metres = metres;
        reader.next();
        const Blow = game.namedClass('Blow', class {}, { centimetres: [game.field.i32, 0] });
        game.formerly('Hit')(Blow);
        game.migrate(({ metres }) => ({ centimetres: metres * 100 }))(Blow);
        const listen = () => game.resolve(game.world, game.readerOf<any>(Blow, 'ears'));
        const early = when === 'before' && listen();
        game.load(game.world, old.save(old.world));
        game.load(game.world, game.save(game.world));
        const ears = early || listen();
        expect([1, 2, 3].map(() => ears.next()?.centimetres)).toEqual([200, 300, undefined]);
    },
);

test('saving refuses migrations whose version it could not keep', () => {
    const game = build();
    class Nameless {}
    game.migrate(() => {})(Nameless);
    const Holder = game.component('Holder', {
        part: [game.field.nullable(game.field.object(Nameless)), null],
    });
    game.world.getSingleton<any>(Holder).part = new Nameless();
    expect(() => game.save(game.world)).toThrow(/NO_STABLE_NAME.*Nameless has migrations/);
    game.named('Twin')(Nameless);
    game.component('Twin', {});
    expect(() => game.save(game.world)).toThrow(/NAME_TAKEN.*"Twin"/);
});

test('the commands of an old replay are migrated', () => {
    const old = build();
    const timeline = new old.Timeline(old.world, () => {});
    const Walk = old.namedClass('Walk', old.Command, { metres: [old.field.i32, 3] });
    Walk.prototype.execute = () => {};
    timeline.schedule(new Walk());
    const game = build();
    const Move = game.namedClass('Move', game.Command, { centimetres: [game.field.i32, 0] });
    Move.prototype.execute = () => {};
    const read = () => game.loadReplay(game.world, old.saveReplay(timeline), () => {});
    expect(read).toThrow(/SAVE_UNKNOWN_NAME.*the command "Walk"/);
    game.formerly('Walk')(Move);
    game.migrate(({ metres }) => ({ centimetres: metres * 100 }))(Move);
    expect(read().timeline.commandsAt(0)).toEqual([{ centimetres: 300 }]);
});

export {};
