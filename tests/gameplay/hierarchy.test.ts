import fc from 'fast-check';
import { ecs } from 'creator-ecs';
import { Children, childrenOf, descendantsOf, Parent, parentOf, setParent } from 'creator-ecs/gameplay';
import { checksum } from 'creator-ecs/save';
import { newGame } from './support';

const ids = (entities: ecs.Entity[]) => entities.map((entity) => entity.eid);

/** `parents[i]` is the id of the parent of entity `i + 1`, or 0. */
function tree(...parents: number[]) {
    const { world, root } = newGame();
    const e = [null!, ...parents.map(() => world.createEntity())] as ecs.Entity[];
    parents.forEach((parent, i) => parent && setParent(e[i + 1], e[parent]));
    return { world, root, e };
}

test('a cascade destroys each parent before its children, in order', () => {
    const { world, e } = tree(0, 1, 1, 2, 2, 3, 0);
    const order: number[] = [];
    expect(ids(descendantsOf(e[1]))).toEqual([2, 4, 5, 3, 6]);
    world.createGroup(ecs.allOf()).onExit((entity) => order.push(entity.eid));
    e[1].destroy();
    expect(order.filter((id) => id !== 1)).toEqual([2, 4, 5, 3, 6]);
    expect(ids(world.listEntities())).toEqual([7]);
});

test('a cascade finishes when an exit observer destroys others, rescues a child or throws', () => {
    const { world, e } = tree(0, 1, 1, 1, 1, 0, 6, 0);
    world.createGroup(ecs.allOf(Parent)).onExit((child) => {
        if (child !== e[2]) return;
        e[6].destroy();
        e[3].destroy();
        setParent(e[4], e[8]);
        throw new Error('observer');
    });
    expect(() => e[1].destroy()).toThrow('observer');
    expect(ids(world.listEntities())).toEqual([4, 8]);
});

test('a chain of 100,000 is built, walked and destroyed without recursion', () => {
    const { world } = newGame();
    const top = world.createEntity();
    let last = top;
    for (let i = 0; i < 100000; i++) {
        const next = world.createEntity();
        setParent(next, last);
        last = next;
    }
    expect(descendantsOf(top).length).toBe(100000);
    expect(() => setParent(top, last)).toThrow(/HIERARCHY_CYCLE/);
    top.destroy();
    expect(world.activeEntityCount()).toBe(0);
});

test('dead entities and other worlds are refused', () => {
    const { e } = tree(0, 0);
    expect(() => setParent(e[1], newGame().world.createEntity())).toThrow(/WRONG_WORLD/);
    expect(() => setParent(e[1], undefined as any)).toThrow(/BAD_ARGUMENT/);
    e[2].destroy();
    expect(() => setParent(e[1], e[2])).toThrow(/DEAD_ENTITY/);
    expect(e[1].has(Parent)).toBe(false);
});

test('clearing a world gives every entity the reason "cleared", and leaves clean components', () => {
    const { world } = tree(0, 1, 2, 1);
    const reasons = new Set<string>();
    world.createGroup(ecs.allOf()).onExit((_, reason) => reasons.add(reason));
    world.clear();
    expect([...reasons]).toEqual(['cleared']);
    const [parent, child] = [world.createEntity(), world.createEntity()];
    setParent(child, parent);
    expect([parent.get(Children).count, childrenOf(parent)]).toEqual([1, [child]]);
});

test('an observer that is older than the hierarchy sees the parent of a new child', () => {
    const { world, e } = tree(0, 0);
    const parents: unknown[] = [];
    world.createGroup(ecs.allOf(Parent)).onEnter((child) => parents.push(parentOf(child)));
    setParent(e[2], e[1]);
    expect([parents, childrenOf(e[1])]).toEqual([[e[1]], [e[2]]]);
});

test('Parent components written directly are followed, and a cycle among them is cut and reported', () => {
    const { root, e } = tree(0, 0, 0);

    Object.assign(e[2].add(Parent), { target: e[1].ref(), order: 9 });
    Object.assign(e[3].add(Parent), { target: e[1].ref(), order: 4 });
    expect(ids(childrenOf(e[1]))).toEqual([3, 2]);
    e[1].add(Parent).target = e[2].ref();
    expect(() => root.execute()).toThrow(/HIERARCHY_CYCLE/);
    expect(descendantsOf(e[1]).length).toBeLessThan(3);
});

test.each<[string, (e: ecs.Entity[]) => unknown]>([
    ['childrenOf', (e) => childrenOf(e[1])[0] === e[2]],
    ['descendantsOf', (e) => descendantsOf(e[1])[0] === e[2]],
    ['parentOf', (e) => parentOf(e[2]) === e[1]],
])('%s sees a first child that came without setParent, with no frame between', (_, isSeen) => {
    for (const isInUse of [false, true]) {
        const { e } = tree(0, 0, 0, isInUse ? 3 : 0);
        e[2].add(Parent).target = e[1].ref();
        expect(isSeen(e)).toBe(true);
    }
});

test('asking about a world that has no hierarchy leaves its checksum alone', () => {
    const { world, e } = tree(0);
    const before = checksum(world);
    expect([childrenOf(e[1]), parentOf(e[1]), checksum(world)]).toEqual([[], null, before]);
});

test('random edits agree with a plain model', () => {
    const edit = fc.tuple(fc.constantFrom('set', 'set', 'set', 'detach', 'destroy'), fc.nat(7), fc.nat(7));
    const property = fc.property(fc.array(edit, { size: 'medium' }), (edits) => {
        const { world } = newGame();
        const live = Array.from({ length: 8 }, () => world.createEntity());
        const model = new Map<ecs.Entity, ecs.Entity>();
        const isUnder = (entity: ecs.Entity | undefined, top: ecs.Entity): boolean =>
            !!entity && (entity === top || isUnder(model.get(entity), top));
        for (const [kind, i, j] of edits) {
            const [child, parent] = [live[i], live[j]];
            if (kind === 'destroy') {
                const gone = live.filter((entity) => isUnder(entity, child));
                child.destroy();
                expect(ids(live.filter((entity) => !entity.isAlive))).toEqual(ids(gone));
                for (const entity of gone) {
                    model.delete(entity);
                    live[live.indexOf(entity)] = world.createEntity();
                }
            } else if (kind === 'detach') {
                setParent(child, null);
                model.delete(child);
            } else if (isUnder(parent, child)) expect(() => setParent(child, parent)).toThrow(/CYCLE/);
            else {
                setParent(child, parent);
                if (model.get(child) !== parent) model.delete(child);
                model.set(child, parent);
            }
        }
        for (const entity of live) {
            const children = [...model.keys()].filter((child) => model.get(child) === entity);
            expect(ids(childrenOf(entity))).toEqual(ids(children));
            expect(parentOf(entity)?.eid).toBe(model.get(entity)?.eid);
            expect(entity.get(Children)?.count).toBe(children.length || undefined);
        }
    });
    fc.assert(property, { seed: 6, numRuns: 150 });
});
