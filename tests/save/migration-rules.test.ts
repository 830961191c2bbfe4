// What migrate() and formerly() accept, and what a step may return.
import { ecs } from 'creator-ecs';
import { formerly, load, migrate, saveJson } from 'creator-ecs/save';
import type { Migration } from 'creator-ecs/save';
import { field, named } from 'creator-ecs/schema';
import { Bag, Is, Item, refusal } from './fixtures';

const fileOf = (components: object, versions = {}) =>
    JSON.stringify({ format: 'creator-ecs/save', version: 1, versions, entities: [{ id: 1, components }] });

function loaded(text: string): ecs.World {
    const world = new ecs.World();
    load(world, text);
    return world;
}

let defined = 0;

function definePurse(...steps: Migration[]) {
    const name = `Purse${defined++}`;
    @migrate(...steps)
    @ecs.register(name)
    class Purse extends ecs.Comp {
        @field.i32 gold = 1;
    }
    const goldOf = (fields: object, version = 0) =>
        loaded(fileOf({ [name]: fields }, { [name]: version })).getSingleton(Purse).gold;
    return { Purse, name, goldOf };
}

test.each<[string, string, () => unknown]>([
    ['migrate', 'a step that is no function', () => migrate(1 as any)],
    ['migrate', 'a target that is no class', () => migrate()({} as any)],
    ['migrate', 'a second list of steps', () => migrate()(definePurse().Purse)],
    ['formerly', 'a target that is no class', () => formerly('Old')({} as any)],
    ['formerly', 'a number that is no tag', () => formerly('Old')(9999)],
    ['formerly', 'a name that is no string', () => formerly(1 as any)(Bag)],
])('%s refuses %s', (call, _, action) => {
    expect(refusal(action)).toContain(`] ${call}(): `);
});

test('a former name has one owner, until redefinition is allowed', () => {
    formerly('Cold')(Is.Frozen);
    formerly('Cold')(Is.Frozen);
    expect(refusal(() => formerly('Hot', 'Cold')(Is.Burning))).toMatch(/BAD_ARGUMENT.*"Cold"/);
    expect(refusal(() => loaded(fileOf({ Hot: {} })))).toContain('SAVE_UNKNOWN_NAME');
    ecs.allowRedefinition();
    formerly('Cold')(Is.Burning);
    ecs.allowRedefinition(false);
    expect(loaded(fileOf({ Cold: {} })).query(ecs.allOf(Is.Burning))).toHaveLength(1);
});

test('the former name of a class that is no component names no component', () => {
    formerly('Thing')(Item);
    expect(refusal(() => loaded(fileOf({ Thing: {} })))).toMatch(
        /SAVE_UNKNOWN_NAME.*component or tag "Thing"/,
    );
});

test('only the steps that a file has not had are run', () => {
    const { goldOf } = definePurse(
        (fields) => void (fields.gold *= 10),
        (fields) => void (fields.gold += 1),
    );
    expect([0, 1, 2].map((version) => goldOf({ gold: 5 }, version))).toEqual([51, 6, 5]);
});

test.each<[string, Migration, object, number]>([
    ['null', () => null, { gold: 5 }, 5],
    ['an array', () => [], { gold: 5 }, 5],
    ['new fields, for ones that hold a null', () => ({ gold: 6 }), { junk: null }, 6],
    ['fields that are undefined', () => ({ gold: undefined, junk: undefined }), { gold: 5 }, 1],
])('a step may return %s', (_, step, fields, gold) => {
    expect(definePurse(step).goldOf(fields)).toBe(gold);
});

test("the error of a step is the cause of the load's", () => {
    const cause = new Error('no gold');
    const { goldOf } = definePurse(() => {
        throw cause;
    });
    expect(() => goldOf({})).toThrow(expect.objectContaining({ code: 'MIGRATION_FAILED', cause }));
});

test('a save lists the versions by name, and only those above 0', () => {
    for (const [name, count] of Object.entries({ Zed: 2, Nil: 0, Abe: 1, Moe: 1 })) {
        class Versioned {}
        named(name)(Versioned);
        migrate(...Array(count).fill(() => {}))(Versioned);
    }
    const { versions } = JSON.parse(saveJson(new ecs.World()));
    expect(Object.entries(versions).filter(([name]) => name.length === 3)).toEqual([
        ['Abe', 1],
        ['Moe', 1],
        ['Zed', 2],
    ]);
});

test.each<[string, object]>([
    ['Bag.hand', { hand: 1 }],
    ['Bag.items', { items: 1 }],
    ['Bag.items', { items: [1] }],
    ['Bag.items', { items: [{ type: 1 }] }],
    ['Bag.likes', { likes: 1 }],
])('nested data of the wrong shape at %s is refused, not upgraded', (place, fields) => {
    expect(refusal(() => loaded(fileOf({ Bag: fields })))).toMatch(
        `[INVALID_VALUE] load(): entity 1: ${place}`,
    );
});
