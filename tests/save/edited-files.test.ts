// Files that this release did not write as they are: edited by hand, or saved by a game with other classes.
import { ecs } from 'creator-ecs';
import { keepLocal, load, save, saveJson } from 'creator-ecs/save';
import { field, named } from 'creator-ecs/schema';
import { Bag, Dice, Health, Hero, hex, Is, Spark, Target, Vec } from './fixtures';
import { BYTES, groupOf, list, loaded, outcomeOf, TEXT, withBody, withJson } from './small-save';

const idsOf = (world: ecs.World) => world.listEntities().map((entity) => entity.eid);
const fileOf = (rest: object) => JSON.stringify({ format: 'creator-ecs/save', version: 1, ...rest });

test.each<[string, () => any]>([
    ['an ArrayBuffer', () => BYTES.slice().buffer],
    [
        'a view into a larger buffer',
        () => Buffer.concat([Buffer.alloc(3), BYTES, Buffer.alloc(3)]).subarray(3, -3),
    ],
    ['text between blank lines', () => `\n ${TEXT}\n`],
    ['the bytes of such text', () => Buffer.from(`\n ${TEXT}\n`)],
    ['UTF-16 with no byte order mark', () => Buffer.from(TEXT, 'utf16le')],
    ['big-endian UTF-16 with none', () => Buffer.from(TEXT, 'utf16le').swap16()],
])('a save can come as %s', (_, data) => {
    expect(hex(save(loaded(data()).world))).toBe(hex(BYTES));
});

test.each(['utf8', 'utf16le'] as const)('a long text in %s keeps every character', (encoding) => {
    const title = 'é骑🐎'.repeat(4000);
    const text = fileOf({ entities: [{ id: 1, components: { Bag: { title } } }] });
    expect(loaded(Buffer.from(text, encoding)).world.getSingleton(Bag).title).toBe(title);
});

describe('JSON written by hand', () => {
    test('needs only the format and the version', () => {
        const { world } = loaded(fileOf({}));
        expect([world.frame, idsOf(world), world.createEntity().eid]).toEqual([0, [], 1]);
    });

    test('may leave out any field of any row, which gets its own copy of the default', () => {
        const entities = [
            { id: 1, class: 'Hero', components: { Health: { hp: 3 }, Bag: {}, Target: {} } },
            {
                id: 2,
                components: {
                    Health: { shielded: true },
                    Bag: { hand: {} },
                    Target: { aim: { x: 1, y: 2 } },
                },
            },
            { id: 3, components: { Bag: { title: 'c' } } },
        ];
        const [a, b, c] = loaded(fileOf({ entities })).world.listEntities();
        expect([a.constructor, (a as Hero).level]).toEqual([Hero, 1]);
        expect([a, b].map((e) => [e.get(Health).hp, e.get(Health).shielded])).toEqual([
            [3, false],
            [10, true],
        ]);
        expect([a, b, c].map((e) => e.get(Bag).title + e.get(Bag).hand.name)).toEqual([
            'stick',
            'stick',
            'cstick',
        ]);
        expect(a.get(Bag).items).not.toBe(c.get(Bag).items);
        expect(b.get(Target).aim).toStrictEqual(Object.assign(new Vec(), { x: 1, y: 2 }));
    });

    test.each<[string, (file: any) => unknown]>([
        ['twice', (f) => (f.entities[1].slot = 1)],
        ['beyond the end', (f) => (f.entities[1].slot = 7)],
        ['as 0', (f) => (f.entities[1].slot = 0)],
        ['as used and free', (f) => (f.freeSlots = [3])],
    ])('may give a slot %s', (_, edit) => {
        const { world } = loaded(withJson(edit));
        expect(idsOf(world)).toEqual([1, 3, 4, 5, 6]);
        expect(world.getSingleton(Target).of!.get()!.has(Is.Frozen)).toBe(true);
    });

    test('may delete an entity that is a singleton, an event or a seen member', () => {
        const { world, frame } = loaded(
            withJson((f) => {
                f.entities = f.entities.filter(({ id }: any) => id !== 1 && id !== 5);
                f.entities.push({ id: 9, components: { Health: {} } });
                groupOf(f, 'Health').order.push(9);
                groupOf(f, 'Hit').events.arrivals = [-7, -3];
            }),
        );
        expect(groupOf(JSON.parse(saveJson(world)), 'Hit').events.arrivals).toEqual([-3]);
        expect([frame(), world.getSingleton(Health).ent.eid]).toEqual(['out 4,2; in 9; hit 6', 3]);
    });

    test('that gives only a later version is not read in part', () => {
        expect(outcomeOf(fileOf({ version: 2 }), { skipUnknown: true })).toContain('SAVE_TOO_NEW');
        expect(outcomeOf(fileOf({ version: 2, oldestReader: 1 }), { skipUnknown: true })).toBe('accepted');
    });
});

test.each([withBody, withJson])('a system cannot have seen more members than there are', (edited) => {
    const { world, frame } = loaded(
        edited((f) => (groupOf(f, 'Health').systems[0].seen = groupOf(f, 'Hit').events.seenByDeparted = 50)),
    );
    expect(groupOf(JSON.parse(saveJson(world)), 'Hit').events.seenByDeparted).toBe(2);
    world.createEntityWithComp(Health);
    expect(frame()).toBe('out 4,2; in 7; hit 5,6');
});

test('ids need not rise with their slots', () => {
    const { world } = loaded(withBody((b) => (b.ids = list(0, 6, 0, 5, 2, 3, 1))));
    expect([idsOf(world), world.getSingleton(Health).ent.eid]).toEqual([[1, 2, 3, 5, 6], 6]);
});

describe('what the game no longer has', () => {
    test('is passed over by skipUnknown, and reported once each', () => {
        const { world, skipped } = loaded(
            withJson((f) => {
                f.resources.Ghost = {};
                f.singletons.Mana = 3;
                f.entities[0].class = 'Ghost';
                for (const entity of f.entities) entity.extra = 1;
                f.entities[0].components.Health.mp = 1;
            }),
            { skipUnknown: true },
        );
        expect(skipped.sort()).toEqual([
            'the component or tag "Mana"',
            'the entity class "Ghost"',
            'the field "mp" of "Health"',
            'the key "extra" in an entity',
            'the resource "Ghost"',
        ]);
        const first = world.getEntityByEid(1)!;
        expect([first.constructor, first.get(Health).hp, world.resource(Dice).state]).toEqual([
            ecs.Entity,
            7,
            5,
        ]);
    });

    test('takes its groups with it, even without skipUnknown', () => {
        const { world } = loaded(withJson((f) => f.groups.push({ match: [['anyOf', 'Ghost', 'Bag']] })));
        expect(world.listGroups().map((group) => String(group.matcher))).toEqual([
            'allOf(Health)',
            'allOf(Hit)',
        ]);
    });

    test('is refused inside a field too, unless skipUnknown is given', () => {
        const text = fileOf({ entities: [{ id: 1, components: { Bag: { hand: { edge: 1 } } } }] });
        expect(outcomeOf(text, { skipUnknown: false })).toMatch(/entity 1: Bag.hand.*edge/);
    });
});

test('a class that has become local is left out, wherever the file has it', () => {
    @keepLocal
    @ecs.register('Cursor')
    class Cursor extends ecs.Comp {
        @field.i32 at = 0;
    }
    @keepLocal
    @named('Camera')
    class Camera {
        @field.i32 zoom = 1;
    }
    const world = new ecs.World();
    world.resource(Camera).zoom = 3;
    const entities = [
        { id: 1, components: { Cursor: { at: 5 } } },
        { id: 2, setAside: { Cursor: { at: 5 } } },
    ];
    const report = load(
        world,
        fileOf({ entities, resources: { Camera: { zoom: 9 } }, singletons: { Cursor: 1 } }),
    );
    const [first, second] = world.listEntities();
    expect([report.skipped, first.has(Cursor), second.add(Cursor).at, world.resource(Camera).zoom]).toEqual([
        [],
        false,
        0,
        3,
    ]);
});

test('a type that has become a tag or packed is not set aside, and a tag is no singleton', () => {
    const entities = [
        { id: 1, components: { 'Is.Burning': {} }, setAside: { 'Is.Frozen': {}, Spark: { age: 9 } } },
    ];
    const { world } = loaded(fileOf({ entities, singletons: { 'Is.Burning': 1 } }));
    const again = JSON.parse(saveJson(world));
    expect([again.entities[0].setAside, again.singletons]).toEqual([undefined, {}]);
    expect(world.getEntityByEid(1)!.add(Spark).age).toBe(0);
});

test('a key given twice is refused even where the checksum still holds', () => {
    const world = new ecs.World();
    world.createEntityWithComps(Health);
    const text = saveJson(world).replace('"hp":', '"hp":99,"hp":');
    expect(() => load(world, text)).toThrow(/SAVE_DAMAGED.*"hp" a second time/);
});
