import fc from 'fast-check';
import { ecs } from 'creator-ecs';
import { addToAll, destroyAll, spawnMany } from 'creator-ecs/packed';

// A large group's array is patched rather than refilled, which small worlds never reach.

@ecs.registerTag()
class Is {
    static In = 0;
    static Doomed = 0;
}

function setUp(size, systems) {
    const world = new ecs.World();
    const root = new ecs.RootSystem(world);
    const group = world.createGroup(ecs.allOf(Is.In));
    const wrong = [];
    const watchers = Array.from({ length: systems }, () => {
        class Watcher extends ecs.ExecuteSystem {
            alter = null;
            filter = () => group.matcher;
            update(entities) {
                const expected = group.matchEntities;
                if (entities.length !== expected.length || expected.some((e, i) => e !== entities[i]))
                    wrong.push(world.frame);
                this.alter?.(entities);
                this.alter = null;
            }
        }
        return new Watcher();
    });
    watchers.forEach((watcher) => root.add(watcher));
    spawnMany(world, size, [Is.In]);
    return { world, root, group, watchers, wrong };
}

test.each([70, 6000])('systems get every match of %i in order, through few and many changes', (size) => {
    const action = fc.constantFrom(
        ...'destroy destroy create bounce bulk skip trim frame frame frame'.split(' '),
    );
    const place = fc.oneof(fc.constantFrom(0, 0.999), fc.double({ min: 0, max: 0.999, noNaN: true }));
    const steps = fc.array(fc.tuple(action, place, fc.constantFrom(1, 1, 1, 2, 16, 17)), {
        maxLength: 25,
        size: 'max',
    });
    fc.assert(
        fc.property(steps, (script) => {
            const { world, root, group, watchers, wrong } = setUp(size, 2);
            root.execute(1);
            for (const [what, where, times] of script) {
                const some = group.matchEntities.slice(Math.floor(where * group.count)).slice(0, times);
                if (what === 'destroy') some.forEach((entity) => entity.destroy());
                if (what === 'bounce') some.forEach((entity) => entity.remove(Is.In).add(Is.In));
                if (what === 'create') spawnMany(world, times, [Is.In]);
                if (what === 'skip') watchers[1].enabled = !watchers[1].enabled;
                if (what === 'trim') world.pools.trim();
                if (what === 'frame') root.execute(1);
                if (what === 'bulk' && times > 2) {
                    addToAll(group, Is.Doomed);
                    destroyAll(world.createGroup(ecs.allOf(Is.Doomed)));
                    spawnMany(world, size, [Is.In]);
                }
            }
            root.execute(1);
            expect(wrong).toEqual([]);
        }),
        { seed: 3, numRuns: size > 100 ? 40 : 200 },
    );
});

const METHODS = {
    sort: (list) => list.sort((a, b) => b.eid - a.eid),
    'a sort that swaps two': (list) =>
        list.sort((a, b) => (a.eid === 100 ? 101.5 : a.eid) - (b.eid === 100 ? 101.5 : b.eid)),
    pop: (list) => list.pop(),
    shift: (list) => list.shift(),
    'pop and push': (list) => (list.pop(), list.push(list[0])),
    'length = 0': (list) => (list.length = 0),
    splice: (list) => list.splice(99, 1, null),
};

describe.each([
    ['stays the same', () => {}],
    ['loses an early entity', (group) => group.matchEntities[3].destroy()],
    ['loses its last entity', (group) => group.matchEntities.at(-1).destroy()],
    ['gains one', (group) => group.world.createEntityWithComp(Is.In)],
])('when a group of 5,000 %s', (_, change) => {
    test.each(Object.keys(METHODS))('the run after %s, however late, gets every match in order', (name) => {
        const { root, group, watchers, wrong } = setUp(5000, 1);
        for (let i = 0; i < 12; i++) root.execute(1);
        watchers[0].alter = METHODS[name];
        root.execute(1);
        change(group);
        root.execute(1);
        expect(wrong).toEqual([]);
    });
});

test.each([0, 1, 150, 299])(
    'an assignment to index %i is undone at once in early runs, and later within 64',
    (index) => {
        for (const [quietRuns, tolerated] of [
            [3, 0],
            [20, 64],
        ]) {
            const { world, root, watchers, wrong } = setUp(300, 1);
            for (let i = 0; i < quietRuns; i++) root.execute(1);
            watchers[0].alter = (list) => (list[index] = list[7]);
            root.execute(1);
            const alteredAt = world.frame;
            for (let i = 0; i < 70; i++) root.execute(1);
            expect(wrong.filter((frame) => frame > alteredAt + tolerated)).toEqual([]);
        }
    },
);

test.each([300, 6000])('a late sort by hand never loses or repeats one of %i entities', (size) => {
    const places = [0, 5, 6, 7, 150, size - 9, size - 2, size - 1];
    const place = fc.constantFrom(...places);
    fc.assert(
        fc.property(place, place, fc.array(place, { maxLength: 3 }), (a, b, doomed) => {
            const { root, group, watchers } = setUp(size, 1);
            for (let i = 0; i < 12; i++) root.execute(1);
            watchers[0].alter = (list) => ([list[a], list[b]] = [list[b], list[a]]);
            root.execute(1);
            const before = group.matchEntities;
            for (const index of doomed) before[index].destroy();
            let got;
            watchers[0].alter = (list) => (got = list.map((entity) => entity.eid).sort((x, y) => x - y));
            root.execute(1);
            expect(got.join()).toBe(group.matchEntities.map((entity) => entity.eid).join());
        }),
        { seed: 5, numRuns: size > 300 ? 60 : 200 },
    );
});
