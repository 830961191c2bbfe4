import { ecs } from 'creator-ecs';
import { A, B, defineType, Tag, Thing } from './support/components';
import { expectRefusal, fail, once } from './support/errors';
import { heatUp } from './support/heat';
import { addSpy, makeSpy } from './support/spies';
import { root, runFrames, spawn, world } from './support/stage';

const crowd = (count: number, ...types: ecs.CompType<any>[]) =>
    Array.from({ length: count }, () => spawn('n', ...types));

const isHandedOut = (entity: ecs.Entity) => crowd(20).includes(entity as Thing);

describe('reusing entity objects', () => {
    it('waits for the end of the frame in which one died', () => {
        const entity = spawn('a', A);
        let early = false;
        addSpy('execute', { update: () => entity.destroy() });
        addSpy('execute', { filter: ecs.allOf(B), update: () => (early = isHandedOut(entity)) });
        spawn('b', B);
        runFrames(1);
        expect([early, isHandedOut(entity)]).toEqual([false, true]);
    });

    it('waits for the end of the next frame when it died outside one', () => {
        const entity = spawn('a');
        let early = false;
        addSpy('execute', { update: () => (early = isHandedOut(entity)) });
        spawn('b', A);
        entity.destroy();
        expect(isHandedOut(entity)).toBe(false);
        runFrames(1);
        expect([early, isHandedOut(entity)]).toEqual([false, true]);
    });

    it('does not take a nested root for the end of the frame', () => {
        const entity = spawn('a', A);
        let early: boolean;
        addSpy('execute', {
            update() {
                entity.destroy();
                new ecs.RootSystem(world).execute(1);
                early = isHandedOut(entity);
            },
        });
        runFrames(1);
        expect([early, isHandedOut(entity)]).toEqual([false, true]);
    });

    it('counts a frame that throws, and a debug frame, but not a frame of another world', () => {
        const [first, second] = crowd(2);
        spawn('b', A);
        addSpy('execute', { update: once(fail()) });
        first.destroy();
        new ecs.RootSystem(new ecs.World()).execute(1);
        expect(isHandedOut(first)).toBe(false);
        expect(() => runFrames(1)).toThrow('boom');
        expect(isHandedOut(first)).toBe(true);
        second.destroy();
        root.initDebug();
        root.debugExecute(1);
        expect(isHandedOut(second)).toBe(true);
    });

    it('waits until every system that is owed a removal has had it', () => {
        const entity = spawn('a', A);
        const systems = [addSpy('comblock'), addSpy('comblock')];
        runFrames(1);
        entity.destroy();
        for (const system of systems) system.enabled = false;
        for (const system of systems) {
            runFrames(3);
            expect(isHandedOut(entity)).toBe(false);
            system.take();
            system.enabled = true;
            expect(system.frame()).toBe('entityRemove(a)');
        }
        expect(isHandedOut(entity)).toBe(true);
    });

    it('stops waiting for a system whose root is cleared', () => {
        const entity = spawn('a', A);
        const other = new ecs.RootSystem(world).add(makeSpy('comblock'));
        other.execute(1);
        entity.destroy();
        other.clear();
        runFrames(1);
        expect(isHandedOut(entity)).toBe(true);
    });

    it('never hands one out while a loop over an older array could still meet it', () => {
        crowd(3, A);
        const alive: boolean[] = [];
        for (const entity of world.query(ecs.allOf(A))) {
            alive.push(entity.isAlive);
            world.clear();
            crowd(5, A);
        }
        expect(alive).toEqual([true, false, false]);
    });

    it('queues at most 4,096 that die outside a frame, and reuses none early', () => {
        const dead = new Set(crowd(5000, A));
        world.clear();
        expect(crowd(100).filter((entity) => dead.has(entity)).length).toBe(0);
        world.pools.setCapacity(ecs.Entity, 10000);
        runFrames(1);
        expect(crowd(5000).filter((entity) => dead.has(entity)).length).toBe(4096);
    });

    it('carries nothing over', () => {
        const entity = spawn('a', A, B, Tag.Red);
        const eid = entity.eid;
        entity.Beta.value = 8;
        entity.remove(B, false);
        entity.destroy();
        runFrames(1);
        expect(spawn('b')).toBe(entity);
        expect(entity.eid).not.toBe(eid);
        expect([entity.Alpha, entity.Beta, entity.Red, entity.has(Tag.Red)]).toEqual([
            null,
            null,
            null,
            false,
        ]);
        expect(entity.add(B).value).toBe(0);
    });

    it('can be turned off', () => {
        const plain = new ecs.World({ poolEntities: false });
        const entity = plain.createEntityWithComps<Thing>(A);
        entity.destroy();
        new ecs.RootSystem(plain).execute(1);
        const next = plain.createEntityWithComps<Thing>(A);
        expect(next).not.toBe(entity);
        entity.remove(A);
        entity.destroy();
        expect([entity.isAlive, entity.Alpha, entity.get(A), entity.has(A)]).toEqual([
            false,
            null,
            null,
            false,
        ]);
        expect([next.isAlive, next.has(A)]).toEqual([true, true]);
    });
});

class Bullet extends ecs.Entity {
    reset() {}
}

describe.each([
    ['a component', A, () => world.createEntityWithComps(A)],
    ['plain entities', ecs.Entity, () => world.createEntity()],
    ['an entity subclass', Bullet, () => world.createEntity(Bullet)],
] as [string, any, () => ecs.Entity][])('the pool of %s', (_name, target, create) => {
    function cycle(count: number) {
        Array.from({ length: count }, create).forEach((entity) => entity.destroy());
        runFrames(1);
    }

    it('can be warmed without creating anything', () => {
        world.pools.warm(target, 5);
        expect([world.pools.size(target), world.activeEntityCount()]).toEqual([5, 0]);
        expect(create().isAlive).toBe(true);
        expect(world.pools.size(target)).toBe(4);
        expect(new ecs.World().pools.size(target)).toBe(0);
    });

    it('can be capped, also below its size', () => {
        cycle(10);
        expect(world.pools.size(target)).toBe(10);
        world.pools.setCapacity(target, 3);
        expect(world.pools.size(target)).toBe(3);
        cycle(10);
        expect(world.pools.size(target)).toBe(3);
        world.pools.setCapacity(target, 0);
        cycle(2);
        expect(world.pools.size(target)).toBe(0);
    });

    it('can be trimmed, and works on', () => {
        const survivor = spawn('a', B);
        cycle(10);
        world.pools.trim();
        expect(world.pools.size(target)).toBe(0);
        cycle(2);
        expect(world.pools.size(target)).toBe(2);
        expect(survivor.Beta.ent).toBe(survivor);
    });

    it.each([-1, 1.5, NaN, undefined])('refuses %p as a size', (size) => {
        expectRefusal(() => world.pools.setCapacity(target, size), 'BAD_ARGUMENT', 'setCapacity(');
        expectRefusal(() => world.pools.warm(target, size), 'BAD_ARGUMENT', 'warm(');
    });
});

it('refuses to warm a class that is not pooled', () => {
    class Plain extends ecs.Entity {}
    expectRefusal(() => world.pools.warm(Plain, 1), 'NOT_POOLED', 'Plain', 'reset()');
});

it('constructs nothing once a component pool is warm', () => {
    const construct = jest.fn();
    const Counted = defineType(undefined, construct);
    world.pools.warm(Counted, 4);
    for (let i = 0; i < 3; i++) crowd(4, Counted).forEach((entity) => entity.destroy());
    expect(construct).toHaveBeenCalledTimes(4);
});

describe('spare entities', () => {
    it('stay when a type gets fast accessors, and have them when they are handed out', () => {
        const Busy = defineType('Busy');
        world.pools.warm(ecs.Entity, 1000);
        spawn('waiting').destroy();
        heatUp(world, [Busy]);
        expect(world.pools.size(ecs.Entity)).toBe(1000);
        const entities = crowd(1000, Busy);
        expect(entities.filter((entity) => entity['Busy'] !== entity.get(Busy))).toEqual([]);
    });

    it('stay when one of their empty fields becomes an accessor', () => {
        class Early extends ecs.Entity {
            lateType = undefined;
            reset() {}
        }
        world.pools.warm(Early, 2);
        const Late = defineType('lateType');
        world.createGroup(ecs.allOf(Late));
        expect(world.pools.size(Early)).toBe(2);
        const entity = world.createEntity(Early);
        expect(entity.lateType).toBeNull();
        expect(entity.add(Late)).toBe(entity.lateType);
    });
});
