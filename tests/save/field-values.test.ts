// Values at the edges of what the formats and the writer tell apart.
import { ecs } from 'creator-ecs';
import { capture, load, restore, save, saveJson } from 'creator-ecs/save';
import { field, named } from 'creator-ecs/schema';
import { Bag, Health, Item, Position, Target, Vec } from './fixtures';
import { columnOf, list, loaded, outcomeOf, withBody } from './small-save';

@named('Drawer')
class Drawer {
    @field.string label = '';
    @field.record(field.i32) counts: Record<string, number> = {};
}

@ecs.register('Desk')
class Desk extends ecs.Comp {
    @field.record(field.i32) record: Record<string, number> = {};
    @field.json json: any = {};
    @field.array(field.record(field.i32)) list: Record<string, number>[] = [{}];
    @field.object(Drawer) drawer = Object.assign(new Drawer(), { label: 'top' });
    @field.nullable(field.object(Item)) spare = Object.assign(new Item(), { name: 'pen' });
    @field.instance(Drawer) any: Drawer | null = new Drawer();
}

function copyOf(world: ecs.World): ecs.World {
    const copy = new ecs.World();
    load(copy, save(world));
    return copy;
}

const fileOf = (components: object) =>
    JSON.stringify({ format: 'creator-ecs/save', version: 1, entities: [{ id: 1, components }] });

test.each([
    ['the edge of a byte', [0, 255, 256, -128, -129]],
    ['small steps from a large start', [0, 1, 2, 3, 4, 5].map((step) => 2 ** 40 + step)],
    ['one large step up', [0, 1, 2, 3, 70000, 70001].map((step) => 2 ** 40 + step)],
    ['steps that a double cannot hold', [2 ** 53 + 2, 2 ** 53 + 4, 2 ** 53 + 6, 2 ** 53 + 2]],
])('a column of numbers with %s comes back exactly', (_, values) => {
    const world = new ecs.World();
    for (const y of values) world.createEntityWithComp(Position).y = y;
    expect(
        copyOf(world)
            .listEntities()
            .map((entity) => entity.get(Position).y),
    ).toEqual(values);
});

test.each([
    [1, 255],
    [1, -128],
    [2, 65535],
    [2, -32768],
    [4, 2 ** 32 - 1],
    [4, -(2 ** 31) + 1],
])('a list takes %i bytes a value for %i', (width, y) => {
    const sizeWith = (value: number) => {
        const world = new ecs.World();
        for (let i = 0; i < 10; i++) world.createEntityWithComp(Position).y = i % 2 ? value : 0;
        return save(world).length;
    };
    expect(sizeWith(y) - sizeWith(0)).toBe(10 * (width - 1));
});

test('long strings with half a surrogate pair come back, and saving leaves them as they are', () => {
    const texts = ['\ud83d', '\ud83dx', '\udc0e', 'x\udc0e', '\ufeff'].flatMap((odd) => [
        odd + 'a'.repeat(300),
        'a'.repeat(300) + odd,
    ]);
    const world = new ecs.World();
    world.getSingleton(Bag).extra = { texts: texts.slice() };
    expect([copyOf(world), world].map((each) => each.getSingleton(Bag).extra)).toEqual([
        { texts },
        { texts },
    ]);
});

test('lists that do not fit their field are checked value by value', () => {
    const flags = withBody((b) => (columnOf(b, 'Health', 'shielded')[2] = list(2, 0)));
    expect(JSON.parse(saveJson(loaded(flags).world)).entities[0].components.Health.shielded).toBe(true);
    expect(outcomeOf(withBody((b) => columnOf(b, 'Target', 'aim').push(list(0))))).toContain('Target.aim');
});

test("what a file lacks of a nested object comes from the field's default, not from its class", () => {
    const desk = loaded(fileOf({ Desk: { drawer: {}, spare: {} } })).world.getSingleton(Desk);
    expect([desk.drawer.label, desk.spare.name]).toEqual(['top', 'pen']);
});

test('JSON lists entities by id, whatever their slots', () => {
    const world = new ecs.World();
    const [first] = [1, 2].map(() => world.createEntityWithComps(Health));
    first.destroy();
    world.createEntity();
    expect(JSON.parse(saveJson(world)).entities.map(({ id }: any) => id)).toEqual([2, 3]);
});

describe('a rollback', () => {
    test.each<[string, (desk: Desk) => Record<string, number>]>([
        ['a record', (desk) => desk.record],
        ['JSON', (desk) => desk.json],
        ['a record in an array', (desk) => desk.list[0]],
        ['a record in an object', (desk) => desk.drawer.counts],
        ['a record in an instance', (desk) => desk.any.counts],
    ])('brings back the order of the keys of %s', (_, keyed) => {
        const world = new ecs.World();
        const desk = world.getSingleton(Desk);
        Object.assign(keyed(desk), { a: 1, b: 2 });
        const snapshot = capture(world);
        delete keyed(desk).a;
        keyed(desk).a = 1;
        restore(world, snapshot);
        expect(Object.keys(keyed(desk))).toEqual(['a', 'b']);
    });

    test('keeps a vector, a reference and an object that are equal, and replaces a missing vector', () => {
        const world = new ecs.World();
        const [target, other] = [1, 2].map(() => world.createEntityWithComp(Target));
        const bag = target.ent.add(Bag);
        target.of = other.ent.ref();
        const before = [target.aim, target.of, bag.hand];
        const snapshot = capture(world);
        other.aim = null;
        restore(world, snapshot);
        expect([target.aim, target.of, bag.hand].map((value, i) => value === before[i])).toEqual([
            true,
            true,
            true,
        ]);
        expect(other.aim).toStrictEqual(new Vec());
    });
});
