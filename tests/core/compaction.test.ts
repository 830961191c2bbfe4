// A group closes its holes and grows its lists now and then. Nothing that is pending may shift when it does.
import { ecs } from 'creator-ecs';
import { A, B, C, D, Tag } from './support/components';
import { addSpy } from './support/spies';
import { groupOf, matching, root, runFrames, spawn, spawnEach, world } from './support/stage';

const many = (count: number, ...types: ecs.CompType<any>[]) =>
    Array.from({ length: count }, () => world.createEntityWithComps(...types));

it('keeps the place of a system that stands before a hole', () => {
    const spy = addSpy('reactive');
    spawnEach('ab', A);
    spy.frame();
    const [c, d] = spawnEach('cde', A);
    c.destroy();
    d.destroy();
    world.pools.trim();
    expect(spy.frame()).toBe('update(e)');
});

it('keeps the age of each unread event when holes close and the list grows', () => {
    addSpy('event').enabled = false;
    const old = many(3, D);
    runFrames(100);
    const young = many(40, D);
    old[0].destroy();
    world.pools.trim();
    runFrames(550);
    expect([old[2].isAlive, young.filter((event) => event.isAlive).length]).toEqual([false, 40]);
    runFrames(50);
    expect(groupOf(D).count).toBe(0);
});

it('reports changes in order, also of the first member and of hundreds', () => {
    const seen: number[] = [];
    addSpy('reactive', { update: (entities) => seen.push(...entities.map((entity) => entity.eid)) });
    const all = many(600, A);
    root.execute(1);
    seen.length = 0;
    for (const index of [255, 256, 599, 0, 40]) all[index].markChanged(A);
    root.execute(1);
    expect(seen).toEqual([1, 41, 256, 257, 600]);
});

it('keeps every entity whole through a trim, with slots free in the middle and at the end', () => {
    const all = many(2100, A);
    const last = spawn('z', A, B);
    const [kept] = spawnEach('k', C, Tag.Red);
    all.slice(1).forEach((entity) => entity.destroy());
    many(3000, D).forEach((entity) => entity.destroy());
    expect(world.getEntityByEid(last.eid)).toBe(last);
    world.pools.trim();
    const fresh = many(2200, B);
    expect([world.getEntityByEid(last.eid), last.Alpha.ent, kept.Gamma.ent].map((e) => e.eid)).toEqual([
        2101, 2101, 2102,
    ]);
    expect(fresh.every((e) => e.get(B).ent === e && world.getEntityByEid(e.eid) === e)).toBe(true);
    expect([matching(ecs.allOf(A, B)), matching(ecs.onlyOf(C, Tag.Red)), groupOf(B).count]).toEqual([
        'z',
        'k',
        2201,
    ]);
});

describe('the array of a large group', () => {
    function setUp(size: number) {
        let array: ecs.Entity[];
        class Keeper extends ecs.ExecuteSystem {
            filter = () => ecs.allOf(A);
            update = (entities: ecs.Entity[]) => (array = entities);
        }
        root.add(new Keeper());
        const all = many(size, A);
        root.execute(1);
        const isRight = () => {
            root.execute(1);
            const expected = groupOf(A).matchEntities;
            return array.length === expected.length && expected.every((entity, i) => entity === array[i]);
        };
        return { all, isRight };
    }

    it.each([[0], [1], [199], [0, 1], [5, 4, 150], [198, 199], Array.from({ length: 17 }, (_, i) => 3 * i)])(
        'is right after members leave and others come, case %#',
        (...doomed) => {
            const { all, isRight } = setUp(200);
            for (const index of doomed) all[index].destroy();
            many(2, A);
            expect(isRight()).toBe(true);
            all[100].remove(A).add(A);
            expect(isRight()).toBe(true);
            all[101].destroy();
            world.pools.trim();
            expect(isRight()).toBe(true);
        },
    );
});
