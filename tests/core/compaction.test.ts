// A group closes its holes and grows its lists now and then. Nothing that is pending may shift when it does.
import { ecs } from 'creator-ecs';
import { A, B, C, D, Tag } from './support/components';
import { addSpy } from './support/spies';
import { groupOf, matching, names, root, runFrames, spawn, spawnEach, world } from './support/stage';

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

it('counts the age of an event from when its first listener attached', () => {
    const event = spawn('e', D);
    addSpy('event').enabled = false;
    runFrames(599);
    expect(event.isAlive).toBe(true);
    runFrames(1);
    expect(event.isAlive).toBe(false);
});

it('destroys the events that a listener read before it cleared its root', () => {
    const event = spawn('e', D);
    addSpy('event', { eventCallback: () => root.clear() });
    runFrames(1);
    expect(event.isAlive).toBe(false);
});

it('destroys every read event although an observer compacts their group meanwhile', () => {
    addSpy('event');
    many(4, D);
    groupOf(D).onExit(() => world.pools.trim());
    runFrames(1);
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

it('lists entities by age, not by the slot that each reused', () => {
    const [a] = spawnEach('ab', A);
    a.destroy();
    spawn('c', A);
    expect([names(world.listEntities()), matching(ecs.allOf(A))]).toEqual(['bc', 'bc']);
});

it('finds the entities that come after the first lookup by id, however many come and go', () => {
    const first = spawn('a');
    expect(world.getEntityByEid(first.eid)).toBe(first);
    const lost = (entity: ecs.Entity) => world.getEntityByEid(entity.eid) !== entity;
    for (let i = 0; i < 300; i++) {
        const entity = world.createEntity();
        expect(lost(entity)).toBe(false);
        entity.destroy();
    }
    expect([first, ...many(300)].some(lost)).toBe(false);
});

it('keeps the place of a system whose entityRemove compacts the group', () => {
    const spy = addSpy('comblock', { entityRemove: () => (spawn('n', A), world.pools.trim()) });
    const [a] = spawnEach('ab', A);
    spy.frame();
    a.destroy();
    spawn('c', A);
    expect(spy.frame()).toBe('entityRemove(a) entityEnter(c) update(bc)');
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
