import { ecs } from 'creator-ecs';
import { merge, save, saveJson } from 'creator-ecs/save';
import { field, named } from 'creator-ecs/schema';
import { Health, Hero, hex, Is, Marker, refusal, Target } from './fixtures';
import { BYTES, smallGame, TEXT, withJson } from './small-save';

describe.each([
    ['bytes', BYTES],
    ['JSON', TEXT],
])('merging %s', (_, data) => {
    test('reports the living entities alone, and keeps classes, tags and what was set aside', () => {
        const { world, frame } = smallGame();
        for (let i = 0; i < 10; i++) world.createEntity();
        const { entities } = merge(world, data);
        expect([...entities].map(([id, ref]) => `${id}:${ref.eid}`).join()).toBe('1:11,3:12,4:13,5:14,6:15');
        expect(frame()).toBe('in 11,12; hit 14,15');
        const [hero, third, fourth] = [1, 3, 4].map((id) => entities.get(id)!.get()!);
        expect(hero).toBeInstanceOf(Hero);
        expect(hero.get(Target).of!.get()).toBe(third);
        expect([third.has(Is.Frozen), fourth.has(Health), fourth.add(Health).hp]).toEqual([true, false, 4]);
    });

    test("fills the free slots, and keeps the world's own components that are set aside", () => {
        const world = new ecs.World();
        const [keeper, ...doomed] = [1, 2, 3].map(() => world.createEntityWithComps(Health));
        const kept = keeper.get(Health);
        keeper.remove(Health, false);
        for (const entity of doomed) entity.destroy();
        merge(world, data);
        expect(JSON.parse(saveJson(world)).freeSlots).toEqual([]);
        expect(keeper.add(Health)).toBe(kept);
    });
});

test('new ids follow the order of the old ones, and a null reference stays null', () => {
    const source = new ecs.World();
    const doomed = source.createEntity();
    source.createEntityWithComp(Target);
    doomed.destroy();
    source.createEntityWithComp(Marker);
    const world = new ecs.World();
    merge(world, save(source));
    const [first, second] = world.listEntities();
    expect([first.get(Target).of, second.has(Marker)]).toEqual([null, true]);
});

test("the save's resources are made, without their data, and a missing one is no error", () => {
    @named('Keeper')
    class Keeper {
        @field.i32 count = 0;
    }
    const world = new ecs.World();
    merge(
        world,
        withJson((f) => (f.resources = { Keeper: { count: 4 }, Ghost: {}, Hero: {} })),
    );
    expect(world.listResources().filter((made) => made instanceof Keeper)).toEqual([{ count: 0 }]);
});

test('a merge that is refused hands out no ids', () => {
    const { world } = smallGame();
    const before = hex(save(world));
    const spoilt = withJson((f) => (f.entities[1].components.Health.hp = 'full'));
    expect(refusal(() => merge(world, spoilt))).toContain('[INVALID_VALUE] merge(): entity 3: Health.hp');
    expect(hex(save(world))).toBe(before);
});

test('a merge is refused without a world, and in the middle of a loop', () => {
    const world = new ecs.World();
    world.createEntityWithComp(Marker);
    expect(refusal(() => merge(BYTES as any, BYTES))).toContain('[BAD_ARGUMENT] merge()');
    world.createGroup(ecs.allOf(Marker)).forEach(() => {
        expect(refusal(() => merge(world, 'not read'))).toMatch(/^\[(?!NOT_A_SAVE)\w+\] merge\(\)/);
    });
});
