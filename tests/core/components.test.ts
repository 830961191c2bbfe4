import { ecs } from 'creator-ecs';
import { A, B, C, Probe } from './support/components';
import { expectRefusal } from './support/errors';
import { groupOf, matching, runFrames, spawn, watch, world } from './support/stage';

@ecs.register('Bare')
class Bare {
    items = [1];
}

@ecs.register('Inheriting')
class Inheriting extends A {
    extra = 'new';
}

@ecs.register('View', false)
class View extends Probe {
    constructor(public node: string) {
        super();
    }
    reset() {
        super.reset();
    }
}

const DISPOSALS: [string, (entity: ecs.Entity) => void][] = [
    ['remove', (entity) => entity.remove(A)],
    ['destroy', (entity) => entity.destroy()],
    ['clear', () => world.clear()],
];

describe('adding and removing', () => {
    it('returns the component, which get and the accessor reach', () => {
        const entity = spawn('a');
        expect([entity.Alpha, entity.get(A), entity.has(A)]).toEqual([null, null, false]);
        const comp = entity.add(A);
        expect(comp).toBeInstanceOf(A);
        expect(comp.ent).toBe(entity);
        expect(entity.Alpha).toBe(comp);
        expect(entity.get(A)).toBe(comp);
        entity.remove(A);
        expect([entity.Alpha, entity.get(A), entity.has(A)]).toEqual([null, null, false]);
    });

    it('keeps the data of a component that is added again', () => {
        const entity = spawn('a', A);
        const comp = entity.Alpha;
        const log = watch(groupOf(A));
        comp.value = 5;
        expect(entity.add(A)).toBe(comp);
        expect(entity.getOrAdd(A)).toBe(comp);
        expect(comp.value).toBe(5);
        expect(log).toEqual([]);
    });

    it('adds what getOrAdd does not find', () => {
        const entity = spawn('a');
        expect(entity.getOrAdd(B)).toBe(entity.Beta);
        expect(matching(ecs.allOf(B))).toBe('a');
    });

    it.each([
        ['replace(C)', (entity: ecs.Entity) => entity.replace(A)],
        ['add(C, true)', (entity: ecs.Entity) => entity.add(A, true)],
    ])('%s removes and adds anew, or only adds', (_name, replace) => {
        const entity = spawn('a');
        const log = watch(groupOf(A));
        replace(entity).value = 5;
        spawn('b', A);
        expect(replace(entity)).toBe(entity.Alpha);
        expect(entity.Alpha.value).toBe(0);
        expect(log).toEqual(['+a', '+?', '-a:removed', '+a']);
        expect(matching(ecs.allOf(A))).toBe('ba');
    });

    it('ignores the removal or marking of an absent component', () => {
        const entity = spawn('a', B);
        const log = watch(world.createGroup(ecs.excludeOf(A)));
        entity.remove(A);
        entity.remove(A, false);
        entity.markChanged(A);
        expect(log).toEqual([]);
        expect(matching(ecs.onlyOf(B))).toBe('a');
    });

    it('adds several with addComponents, which returns the entity', () => {
        const entity = spawn('a', A);
        entity.Alpha.value = 2;
        expect(entity.addComponents(A, B, C, B)).toBe(entity);
        expect(matching(ecs.onlyOf(A, B, C))).toBe('a');
        expect(entity.Alpha.value).toBe(2);
    });

    it('lets a removed component be written to', () => {
        const entity = spawn('a', A);
        const comp = entity.Alpha;
        entity.destroy();
        comp.value = 3;
        expect(comp.value).toBe(3);
    });
});

describe('recycling components', () => {
    it.each(DISPOSALS)('%s resets once, at once, with ent set, and pools', (_name, dispose) => {
        const entity = spawn('a', A);
        const comp = entity.Alpha;
        const before = comp.resets;
        let owner: ecs.Entity;
        comp.onReset = () => (owner = comp.ent);
        dispose(entity);
        expect(owner).toBe(entity);
        entity.destroy();
        runFrames(2);
        expect(comp.resets).toBe(before + 1);
        const next = spawn('b', A);
        expect(next.Alpha).toBe(comp);
        expect(comp.ent).toBe(next);
        expect(spawn('c', A).Alpha).not.toBe(comp);
    });

    it('starts a class without reset from its constructor every time', () => {
        const entity = spawn('a');
        entity.add(Bare).items.push(2);
        entity.remove(Bare);
        expect(entity.add(Bare).items).toEqual([1]);
    });

    it('calls an inherited reset, but does not trust it with the fields of the subclass', () => {
        const entity = spawn('a');
        const comp = entity.add(Inheriting);
        comp.extra = 'used';
        entity.remove(Inheriting);
        expect(comp.resets).toBe(1);
        expect(entity.add(Inheriting).extra).toBe('new');
    });

    it.each(DISPOSALS)('%s resets but does not pool when canRecycle is false', (_name, dispose) => {
        const entity = spawn('a', A);
        const comp = entity.Alpha;
        comp.canRecycle = false;
        comp.value = 1;
        dispose(entity);
        expect(comp.value).toBe(0);
        expect(spawn('b', A).Alpha).not.toBe(comp);
    });

    it('honours a canRecycle that reset itself sets', () => {
        const entity = spawn('a', A);
        const comp = entity.Alpha;
        comp.onReset = () => (comp.canRecycle = false);
        entity.remove(A);
        expect(entity.add(A)).not.toBe(comp);
    });

    it('makes a loose component with createComp, which can be attached', () => {
        const comp = world.createComp(A);
        expect(comp).toBeInstanceOf(A);
        expect(world.activeEntityCount()).toBe(0);
        expect(spawn('a', A).Alpha).not.toBe(comp);
        expect(spawn('b').add(comp).get(A)).toBe(comp);
    });
});

describe('attaching an instance', () => {
    it('returns the entity and replaces the present component', () => {
        const entity = spawn('a', A);
        const old = entity.Alpha;
        const mine = new A();
        old.value = 1;
        expect(entity.add(mine)).toBe(entity);
        expect(entity.Alpha).toBe(mine);
        expect(mine.ent).toBe(entity);
        expect(old.value).toBe(0);
        expect(matching(ecs.allOf(A))).toBe('a');
    });

    it.each(DISPOSALS)('%s resets it and never pools it', (_name, dispose) => {
        const mine = new A();
        dispose(spawn('a').add(mine));
        expect(mine.resets).toBe(1);
        expect(spawn('b', A).Alpha).not.toBe(mine);
        expect(spawn('c').add(mine).get(A)).toBe(mine);
    });

    it('goes on pooling the components that follow an instance on its entity', () => {
        const entity = spawn('a').add(new A());
        entity.remove(A);
        const pooled = entity.add(A);
        entity.remove(A);
        expect(entity.add(A)).toBe(pooled);
    });

    it('keeps the data when it is added to its own entity again', () => {
        const mine = new A();
        const entity = spawn('a').add(mine);
        mine.value = 4;
        entity.add(mine);
        expect([mine.value, mine.resets]).toEqual([4, 0]);
        expect(entity.get(A)).toBe(mine);
    });

    it('is refused while on another entity, whatever ent holds', () => {
        const foreign = new ecs.World().createEntity().add(new A());
        for (const holder of [spawn('a').add(new A()), spawn('b', A), foreign]) {
            const taken = holder.get(A);
            const other = spawn('c', A);
            const own = other.Alpha;
            expectRefusal(() => other.add(taken), 'INSTANCE_ATTACHED', 'Alpha', String(holder.eid));
            taken.ent = other;
            expectRefusal(() => other.add(taken), 'INSTANCE_ATTACHED');
            for (taken.ent of [null, undefined]) expectRefusal(() => other.add(taken), 'INSTANCE_ATTACHED');
            expect(other.Alpha).toBe(own);
            expect(holder.get(A)).toBe(taken);
        }
    });

    it('is refused while on an entity of the world that made it', () => {
        expectRefusal(() => spawn('a').add(new ecs.World().createEntityWithComp(A)), 'INSTANCE_ATTACHED');
    });

    // A known gap: no world can search another, and a pooled object records its holder in `ent` alone.
    it.failing('is refused while on an entity of the world that made it, when ent was overwritten', () => {
        const taken = new ecs.World().createEntityWithComp(A);
        taken.ent = null;
        expectRefusal(() => spawn('a').add(taken), 'INSTANCE_ATTACHED');
    });

    it('is accepted whatever ent holds while it is on no entity', () => {
        const entity = spawn('a');
        for (const ent of [entity, spawn('b', A), undefined]) {
            const mine = new A();
            mine.ent = ent;
            entity.add(mine);
            expect(mine.ent).toBe(entity);
        }
    });

    it('is not also handed out by the pool when it was moved from another entity', () => {
        const from = spawn('a', A);
        const comp = from.Alpha;
        from.remove(A);
        const to = spawn('b').add(comp);
        expect(spawn('c', A).Alpha).not.toBe(comp);
        expect(comp.ent).toBe(to);
    });

    it('counts as its nearest registered ancestor', () => {
        class Middle extends Inheriting {}
        class Leaf extends Middle {}
        const leaf = new Leaf();
        const entity = spawn('a').add(leaf);
        expect(entity.get(Inheriting)).toBe(leaf);
        expect(entity.has(A)).toBe(false);
    });

    it('is the only way to add a type registered with canNew false', () => {
        const entity = spawn('a');
        expectRefusal(() => entity.add(View), 'CANNOT_NEW', 'View');
        expectRefusal(() => world.createEntityWithComps(A, View), 'CANNOT_NEW', 'View');
        expectRefusal(() => world.createComp(View), 'CANNOT_NEW', 'View');
        expectRefusal(() => world.getSingleton(View), 'CANNOT_NEW', 'View');
        expect(world.activeEntityCount()).toBe(1);
        entity.add(new View('hero'));
        expect(entity.add(View).node).toBe('hero');
        expectRefusal(() => entity.replace(View), 'CANNOT_NEW', 'View');
        expect(entity.get(View).node).toBe('hero');
    });
});

describe('detaching without reset', () => {
    function detached() {
        const entity = spawn('a', A);
        const comp = entity.Alpha;
        comp.value = 7;
        comp.resets = 0;
        entity.remove(A, false);
        return { entity, comp };
    }

    it('brings the same object back on that entity alone', () => {
        const { entity, comp } = detached();
        expect([entity.Alpha, entity.get(A), entity.has(A)]).toEqual([null, null, false]);
        expect(matching(ecs.allOf(A))).toBe('');
        expect(spawn('b', A).Alpha).not.toBe(comp);
        expect(entity.add(A)).toBe(comp);
        expect([comp.value, comp.resets]).toEqual([7, 0]);
        expect(comp.ent).toBe(entity);
        entity.destroy();
        expect(comp.resets).toBe(1);
    });

    it('resets and pools it on destroy, with ent set', () => {
        const { entity, comp } = detached();
        let owner: ecs.Entity;
        comp.onReset = () => (owner = comp.ent);
        entity.destroy();
        expect(owner).toBe(entity);
        expect(comp.resets).toBe(1);
        expect(spawn('b', A).Alpha).toBe(comp);
    });

    it('brings back an instance, which stays out of the pool', () => {
        const view = new View('hero');
        const mine = new A();
        const entity = spawn('a').add(view).add(mine);
        entity.remove(View, false);
        entity.remove(A, false);
        expect(entity.add(View)).toBe(view);
        entity.destroy();
        expect([view.resets, mine.resets]).toEqual([1, 1]);
        expect(spawn('b', A).Alpha).not.toBe(mine);
    });

    it('resets it once when it comes back as an instance', () => {
        const { entity, comp } = detached();
        entity.add(comp);
        expect(comp.value).toBe(7);
        entity.destroy();
        expect(comp.resets).toBe(1);
    });

    it('resets it once when other objects of its type are detached after it', () => {
        const { entity, comp } = detached();
        const mine = new A();
        entity.add(mine).remove(A, false);
        entity.destroy();
        expect([comp.resets, mine.resets]).toEqual([1, 1]);
    });

    it('lets it move to another entity, where its first entity no longer reaches it', () => {
        const { entity, comp } = detached();
        const other = spawn('b').add(comp);
        expect(entity.add(A)).not.toBe(comp);
        entity.destroy();
        expect([comp.value, comp.resets]).toEqual([7, 0]);
        expect(comp.ent).toBe(other);
    });

    it('gives fresh data on replace', () => {
        expect(detached().entity.replace(A).value).toBe(0);
    });
});

it('adds a component from createComp without searching the world for its holder', () => {
    world.createEntityWithComp(A);
    world.createEntityWithComp(A).ent.destroy();
    const made = [world.createComp(A), world.createComp(A)];
    const entities = [world.createEntity(), world.createEntity()];
    const search = jest.spyOn(Array.prototype, 'indexOf');
    made.forEach((component, i) => entities[i].add(component));
    const sought = search.mock.calls.map(([value]) => value);
    search.mockRestore();
    expect(made.filter((component) => sought.includes(component))).toEqual([]);
});
