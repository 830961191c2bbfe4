import { ecs } from 'creator-ecs';
import { A, B, C, Tag, Thing } from './support/components';
import { expectRefusal } from './support/errors';
import { heatUp } from './support/heat';
import { groupOf, runFrames, spawn, watch, world } from './support/stage';

describe('creating entities', () => {
    it('gives a live, empty entity of its world', () => {
        const entity = world.createEntity();
        expect(entity).toBeInstanceOf(ecs.Entity);
        expect(entity.isAlive).toBe(true);
        expect(entity.world).toBe(world);
        expect(world.getEntityByEid(entity.eid)).toBe(entity);
        expect(world.activeEntityCount()).toBe(1);
    });

    it('returns the component for a class and the entity for an instance', () => {
        const comp = world.createEntityWithComp(A);
        expect(comp.ent.get(A)).toBe(comp);
        const mine = new A();
        expect(world.createEntityWithComp(mine)).toBe(mine.ent);
        expect(world.activeEntityCount()).toBe(2);
    });

    it('makes an entity with all its components in one change', () => {
        const passing = watch(world.createGroup(ecs.allOf(A).excludeOf(B)));
        watch(world.createGroup(ecs.excludeOf(A)), passing);
        const seen: unknown[] = [];
        groupOf(A).onEnter((entity) => seen.push(entity.has(B), entity.Beta.ent === entity, entity.Red));
        spawn('a', A, B, Tag.Red);
        world.createEntityWithComp(B).ent.destroy();
        expect(passing).toEqual(['+?', '-?:destroyed']);
        expect(seen).toEqual([true, true, Tag.Red]);
    });

    it('takes a type that is listed twice once', () => {
        const entity = spawn('a', A, A);
        const comp = entity.Alpha;
        comp.resets = 0;
        entity.destroy();
        expect([comp.resets, groupOf(A).count]).toEqual([1, 0]);
    });
});

describe('ids and handles', () => {
    it('never hands out an eid twice, and never finds a dead one', () => {
        const eids = new Set<number>();
        for (let i = 0; i < 1000; i++) {
            const entity = spawn('a', A);
            eids.add(entity.eid);
            if (i % 7) entity.destroy();
            else world.clear();
            runFrames(i % 2);
        }
        for (let i = 0; i < 1000; i++) spawn('b');
        expect(eids.size).toBe(1000);
        expect([...eids].filter((eid) => !Number.isInteger(eid) || eid < 1)).toEqual([]);
        expect([...eids].filter((eid) => world.getEntityByEid(eid) !== undefined)).toEqual([]);
    });

    it('finds every live entity by eid through churn', () => {
        const live: Thing[] = [];
        for (let i = 0; i < 6000; i++) {
            live.push(spawn('a'));
            if (i % 3) live.splice((i * 7919) % live.length, 1)[0].destroy();
            if (i % 100 === 0) runFrames(1);
        }
        expect(live.filter((entity) => world.getEntityByEid(entity.eid) !== entity).length).toBe(0);
        expect(world.activeEntityCount()).toBe(live.length);
    });

    it.each([0, -1, 1.5, NaN, 2 ** 32 + 1, undefined, null])('finds nothing for the eid %p', (eid) => {
        spawn('a');
        expect(world.getEntityByEid(eid)).toBeUndefined();
    });

    it('keeps a ref null for good, even when the object lives again', () => {
        const entity = spawn('a');
        const ref = entity.ref();
        expect(ref).toBeInstanceOf(ecs.EntityRef);
        expect(ref.get()).toBe(entity);
        entity.destroy();
        const late = entity.ref();
        runFrames(1);
        for (let i = 0; i < 400 && !entity.isAlive; i++) spawn('b');
        expect(entity.ref().get()).toBe(entity);
        expect([ref.get(), late.get()]).toEqual([null, null]);
    });

    it('keeps refs of different worlds apart', () => {
        const other = new ecs.World().createEntity();
        const entity = spawn('a');
        const refs = [entity.ref(), other.ref()];
        entity.destroy();
        expect(refs[0].get()).toBeNull();
        expect(refs[1].get()).toBe(other);
    });
});

describe('destroying', () => {
    it('takes effect at once, and leaves an inert entity', () => {
        const group = groupOf(A);
        const entity = spawn('a', A, Tag.Red);
        entity.destroy();
        entity.destroy();
        entity.remove(A);
        entity.removeTag(Tag.Red);
        entity.markChanged(A);
        expect([entity.isAlive, entity.has(A), entity.hasTag(Tag.Red)]).toEqual([false, false, false]);
        expect([entity.Alpha, entity.get(A), entity.Red]).toEqual([null, null, null]);
        expect([group.count, world.activeEntityCount()]).toEqual([0, 0]);
    });

    it('refuses every kind of add afterwards', () => {
        const entity = spawn('a', A);
        const eid = String(entity.eid);
        const mine = new B();
        entity.destroy();
        expectRefusal(() => entity.add(A), 'DEAD_ENTITY', 'add(', 'Alpha', eid);
        expectRefusal(() => entity.add(mine), 'DEAD_ENTITY', 'Beta', eid);
        expectRefusal(() => entity.addTag(Tag.Red), 'DEAD_ENTITY', 'Red', eid);
        expectRefusal(() => entity.replace(A), 'DEAD_ENTITY', eid);
        expectRefusal(() => entity.getOrAdd(A), 'DEAD_ENTITY', eid);
        expectRefusal(() => entity.addComponents(A, B), 'DEAD_ENTITY', eid);
        expect(spawn('b').add(mine).has(B)).toBe(true);
    });

    it('twice still gives two distinct, empty entities', () => {
        const entity = spawn('a', A);
        entity.destroy();
        entity.destroy();
        runFrames(2);
        const next = [spawn('b'), spawn('c')];
        expect(next[0]).not.toBe(next[1]);
        expect(next.map((each) => each.Alpha)).toEqual([null, null]);
    });

    it('runs observers, then resets, with every component in reach throughout', () => {
        const entity = spawn('a', A, B, C);
        const comps = [entity.Alpha, entity.Beta, entity.Gamma];
        const ref = entity.ref();
        const log: string[] = [];
        const look = (who: string) => () => {
            const dead = !entity.isAlive && !entity.has(A) && !ref.get() && !world.getEntityByEid(entity.eid);
            const reached = [A, B, C].every(
                (type, i) => entity.get(type) === comps[i] && entity[type.compName] === comps[i],
            );
            log.push(`${who} ${dead} ${reached} ${groupOf(A).count + groupOf(C).count}`);
        };
        groupOf(A).onExit(look('exit'));
        groupOf(C).onExit(look('exit'));
        for (const comp of comps) comp.onReset = look('reset');
        entity.destroy();
        expect(log).toEqual(['exit', 'exit', 'reset', 'reset', 'reset'].map((who) => `${who} true true 0`));
    });

    it('treats a single removed component likewise', () => {
        const entity = spawn('a', A, B);
        const comp = entity.Alpha;
        const log: unknown[] = [];
        const look = (who: string) => () =>
            log.push([who, entity.has(A), entity.Alpha === comp, entity.get(A) === comp, comp.value]);
        comp.value = 9;
        comp.onReset = look('reset');
        groupOf(A).onExit(look('exit'));
        entity.remove(A);
        expect(log).toEqual([
            ['exit', false, true, true, 9],
            ['reset', false, true, true, 0],
        ]);
    });
});

describe('when a world switches to fast accessors', () => {
    it('keeps the accessors of live, detached, dead and foreign entities right', () => {
        const holder = spawn('a', A, Tag.Red);
        const comp = holder.Alpha;
        const detached = spawn('b', A);
        const foreign = new ecs.World().createEntityWithComps<Thing>(A);
        const dead = spawn('c', A);
        detached.remove(A, false);
        dead.destroy();
        heatUp(world, [A, Tag.Red]);
        expect(Object.getOwnPropertyNames(holder)).toContain('Alpha');
        expect(holder.Alpha).toBe(comp);
        expect([holder.Red, detached.Alpha, detached.Red, dead.Alpha]).toEqual([Tag.Red, null, null, null]);
        expect(detached.add(A)).toBe(detached.Alpha);
        expect(foreign.Alpha).toBe(foreign.get(A));
        foreign.remove(A);
        expect(foreign.Alpha).toBeNull();
    });
});

describe('a reference taken while an entity object has no life of its own', () => {
    it('is not given to the entity that reuses the object', () => {
        const entity = world.createEntity();
        entity.destroy();
        runFrames(1);
        const stale = entity.ref();
        expect(world.createEntity()).toBe(entity);
        expect(entity.ref().get()).toBe(entity);
        expect(stale.get()).toBeNull();
    });

    it('is not given to the entity once its constructor has returned', () => {
        class Eager extends ecs.Entity {
            early = this.ref();
        }
        const entity = world.createEntity(Eager);
        expect(entity.ref().get()).toBe(entity);
    });
});
