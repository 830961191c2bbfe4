import { ecs } from 'creator-ecs';
import { A, B, defineType } from './support/components';
import { fail } from './support/errors';
import { addSpy } from './support/spies';
import { groupOf, spawn, world } from './support/stage';

describe('singletons', () => {
    it('are made on first use, on an ordinary entity', () => {
        const system = addSpy('execute', { filter: ecs.onlyOf(A) });
        expect(system.frame()).toBe('');
        const single = world.getSingleton(A);
        expect(world.getSingleton(A)).toBe(single);
        expect(world.getSinglton(A)).toBe(single);
        expect(world.activeEntityCount()).toBe(1);
        expect(system.frame()).toBe('update(?)');
        expect(system.group.entity).toBe(single.ent);
    });

    it('adopt an existing holder and stay with it', () => {
        const older = spawn('a');
        const holder = spawn('b', A, B);
        expect(world.getSingleton(A)).toBe(holder.Alpha);
        older.add(A);
        expect(world.getSingleton(A)).toBe(holder.Alpha);
        holder.replace(A);
        expect(world.getSingleton(A)).toBe(holder.Alpha);
        expect(world.activeEntityCount()).toBe(2);
    });

    it.each([
        ['is destroyed', (holder: ecs.Entity) => holder.destroy()],
        ['loses the component', (holder: ecs.Entity) => holder.remove(A)],
        ['is cleared', () => world.clear()],
    ])('start afresh when the holder %s', (_name, end) => {
        const single = world.getSingleton(A);
        const eid = single.ent.eid;
        single.value = 3;
        end(single.ent);
        const next = world.getSingleton(A);
        expect([next.value, next.ent.isAlive]).toEqual([0, true]);
        expect(next.ent.eid).not.toBe(eid);
    });

    it('leave an attached instance on its entity', () => {
        world.getSingleton(A);
        const holder = spawn('a', A, B);
        const comp = holder.Alpha;
        world.addSingleton(comp);
        expect(world.getSingleton(A)).toBe(comp);
        expect(comp.ent).toBe(holder);
    });

    it('make an entity for a loose instance, whatever its ent holds, and supersede the last', () => {
        const bystander = spawn('a');
        world.getSingleton(A);
        const mine = new A();
        mine.ent = bystander;
        world.addSingleton(mine);
        const count = world.activeEntityCount();
        world.addSingleton(mine);
        expect(world.getSingleton(A)).toBe(mine);
        expect(ecs.onlyOf(A).isMatch(mine.ent)).toBe(true);
        expect(bystander.has(A)).toBe(false);
        expect(world.activeEntityCount()).toBe(count);
    });

    it('are the same object for an observer of their creation', () => {
        const seen: unknown[] = [];
        groupOf(A).onEnter(() => seen.push(world.getSingleton(A)));
        const single = world.getSingleton(A);
        const mine = new A();
        world.addSingleton(mine);
        expect(seen.length).toBe(2);
        expect(seen[0]).toBe(single);
        expect(seen[1]).toBe(mine);
    });

    it('are superseded although an observer throws', () => {
        const mine = new A();
        world.getSingleton(A);
        groupOf(A).onEnter(fail());
        expect(() => world.addSingleton(mine)).toThrow('boom');
        expect(world.getSingleton(A)).toBe(mine);
    });

    it('leave no entity behind when the constructor throws', () => {
        expect(() => world.getSingleton(defineType(undefined, fail()))).toThrow('boom');
        expect(world.activeEntityCount()).toBe(0);
    });
});
