import { ecs } from 'creator-ecs';
import { A, B, C, defineType, Probe, Thing } from './support/components';
import { expectRefusal, once } from './support/errors';
import { addSpy } from './support/spies';
import { groupOf, matching, names, runFrames, spawn, spawnEach, watch, world } from './support/stage';

describe('observers', () => {
    it('fire at once, with the reason and the leaving data', () => {
        const group = world.createGroup<Thing>(ecs.allOf(A).excludeOf(B));
        const entities = spawnEach('abcde', A);
        const log: string[] = [];
        group.onExit((entity, reason) => log.push(`${reason} ${entity.Alpha.value}`));
        entities.forEach((entity, i) => (entity.Alpha.value = i + 1));
        entities[0].remove(A);
        entities[1].add(B);
        entities[2].remove(A, false);
        entities[3].destroy();
        world.clear();
        expect(log).toEqual(['removed 1', 'removed 2', 'removed 3', 'destroyed 4', 'cleared 5']);
    });

    it('see every group already up to date', () => {
        const groups = [groupOf(A), groupOf(A, B), world.createGroup(ecs.excludeOf(A))];
        const entity = spawn('a', B);
        const counts: string[] = [];
        for (const group of groups) {
            const look = () => counts.push(groups.map((each) => each.count).join(''));
            group.onEnter(look);
            group.onExit(look);
        }
        entity.add(A);
        expect(counts).toEqual(['110', '110', '110']);
    });

    it('can be unsubscribed, each subscription on its own, and twice', () => {
        const observer = jest.fn();
        const offs = [
            groupOf(A).onEnter(observer),
            groupOf(A).onEnter(observer),
            groupOf(A).onExit(observer),
        ];
        offs[0]();
        offs[0]();
        offs[2]();
        spawn('a', A).destroy();
        expect(observer).toHaveBeenCalledTimes(1);
    });

    it('can come and go during a notification', () => {
        const group = groupOf(A);
        const log: string[] = [];
        const offFirst = group.onEnter(() => {
            log.push('first');
            offFirst();
            offThird();
            group.onEnter(() => log.push('late'));
        });
        group.onEnter(() => log.push('second'));
        const offThird = group.onEnter(() => log.push('third'));
        spawnEach('ab', A);
        expect(log).toEqual(['first', 'second', 'second', 'late']);
    });

    it('must be functions', () => {
        expectRefusal(() => groupOf(A).onEnter(undefined), 'BAD_ARGUMENT', 'onEnter(');
        expectRefusal(() => groupOf(A).onExit(null), 'BAD_ARGUMENT', 'onExit(');
    });
});

describe('an observer that changes its entity', () => {
    it('lets the remaining observers hear of the outer change first', () => {
        const entity = spawn('a');
        const log: string[] = [];
        groupOf(A).onEnter(() => entity.remove(A));
        groupOf(A).onEnter(() => log.push(`has ${entity.has(A)}`));
        watch(groupOf(A), log);
        entity.add(A);
        expect(log).toEqual(['has true', '+a', '-a:removed']);
        expect([entity.Alpha, groupOf(A).count]).toEqual([null, 0]);
    });

    it('may destroy it on entering', () => {
        groupOf(A).onEnter((entity) => entity.destroy());
        const log = watch(world.createGroup(ecs.anyOf(A, B)));
        expect(spawn('a', A, B).isAlive).toBe(false);
        expect(log).toEqual(['+?', '-?:destroyed']);
        expect(world.activeEntityCount()).toBe(0);
    });

    it('may destroy it on a removal, and each component is reset once', () => {
        const entity = spawn('a', A, B);
        const comps = [entity.Alpha, entity.Beta];
        for (const comp of comps) comp.resets = 0;
        groupOf(A).onExit(() => entity.destroy());
        entity.remove(A);
        expect(comps.map((comp) => comp.resets)).toEqual([1, 1]);
        expect([entity.Alpha, entity.Beta]).toEqual([null, null]);
        expect(spawn('b', A).Alpha).not.toBe(spawn('c', A).Alpha);
    });

    it('may destroy it while a component is being detached, which is then reset', () => {
        const entity = spawn('a', A);
        const comp = entity.Alpha;
        comp.resets = 0;
        groupOf(A).onExit(() => entity.destroy());
        entity.remove(A, false);
        expect(comp.resets).toBe(1);
    });

    it('may add the leaving type again', () => {
        const entity = spawn('a', A);
        groupOf(A).onExit(once(() => (entity.add(A).value = 5)));
        entity.remove(A);
        expect([entity.has(A), entity.Alpha.value, matching(ecs.allOf(A))]).toEqual([true, 5, 'a']);
        expect(entity.Alpha.ent).toBe(entity);
        expect(spawn('b', A).Alpha).not.toBe(entity.Alpha);
    });

    it('gets the detached object back when it adds the type again', () => {
        const entity = spawn('a', A);
        const comp = entity.Alpha;
        groupOf(A).onExit(once(() => entity.add(A)));
        entity.remove(A, false);
        expect(entity.Alpha).toBe(comp);
        expect(comp.ent).toBe(entity);
    });

    it('cannot revive it while it is being destroyed', () => {
        const entity = spawn('a', A, B);
        const log = watch(groupOf(B));
        groupOf(A).onExit(() => {
            entity.destroy();
            entity.remove(B);
            expectRefusal(() => entity.add(C), 'DEAD_ENTITY');
        });
        entity.destroy();
        expect(log).toEqual(['-a:destroyed']);
    });

    it('makes a replace fail cleanly by destroying it', () => {
        const entity = spawn('a', A);
        groupOf(A).onExit(() => entity.destroy());
        expectRefusal(() => entity.replace(A), 'DEAD_ENTITY');
        expect([entity.Alpha, groupOf(A).count]).toEqual([null, 0]);
    });

    it('may make a group or attach a system, which hold the entity once', () => {
        let system: ReturnType<typeof addSpy>;
        groupOf(A).onEnter(() => (system = addSpy('comblock', { filter: ecs.allOf(A).excludeOf(C) })));
        groupOf(A).onExit(() => expect(matching(ecs.excludeOf(B))).toBe(''));
        const entity = spawn('a', A);
        expect(system.frame()).toBe('entityEnter(a) update(a)');
        entity.destroy();
        expect(system.frame()).toBe('entityRemove(a)');
    });

    it('may run a frame without its dying entity being reused', () => {
        const entity = spawn('a', A);
        let born: Thing[];
        groupOf(A).onExit(() => {
            runFrames(2);
            born = spawnEach('xyz', B);
        });
        entity.destroy();
        expect(born).not.toContain(entity);
        expect(matching(ecs.allOf(B))).toBe('xyz');
    });
});

describe('a reset that changes the world', () => {
    it.each([
        ['removes itself', (entity: Thing) => entity.remove(A), 'a'],
        ['removes a sibling', (entity: Thing) => entity.remove(B), ''],
        ['destroys its entity', (entity: Thing) => entity.destroy(), ''],
        ['clears the world', () => world.clear(), ''],
    ])('%s and still runs once', (_name, action, left) => {
        for (const dispose of ['remove', 'destroy']) {
            const entity = spawn('a', A, B);
            const comps = [entity.Alpha, entity.Beta];
            for (const comp of comps) comp.resets = 0;
            entity.Alpha.onReset = () => action(entity);
            entity[dispose](A);
            expect(matching(ecs.allOf(B))).toBe(dispose === 'remove' ? left : '');
            entity.destroy();
            expect(comps.map((comp) => comp.resets)).toEqual([1, 1]);
            const next = spawnEach('xy', A, B);
            expect(new Set(next.flatMap((each) => [each.Alpha, each.Beta])).size).toBe(4);
            world.clear();
        }
    });

    it('destroys a ring of other entities', () => {
        const ring = spawnEach('abcd', A);
        const log = watch(groupOf(A));
        ring.forEach((entity, i) => (entity.Alpha.onReset = () => ring[(i + 1) % 4].destroy()));
        ring[1].destroy();
        expect(log).toEqual(['-b:destroyed', '-c:destroyed', '-d:destroyed', '-a:destroyed']);
    });

    it('is stopped cleanly when it nests too deeply', () => {
        const chain = Array.from({ length: 600 }, () => spawn('n', A));
        chain.forEach((entity, i) => (entity.Alpha.onReset = () => chain[i + 1]?.destroy()));
        expectRefusal(() => chain[0].destroy(), 'NESTED_TOO_DEEPLY', '500');
        expect([world.activeEntityCount(), groupOf(A).count, chain[499].Alpha]).toEqual([100, 100, null]);
        chain[500].destroy();
        expect(world.activeEntityCount()).toBe(0);
    });

    it('may hand a detached component to another entity', () => {
        const [from, to] = [spawn('a', A), spawn('b')];
        const comp = from.Alpha;
        from.remove(A, false);
        comp.onReset = () => to.add(comp);
        from.destroy();
        expect(comp.ent === to).toBe(true);
        expectRefusal(() => spawn('c').add(comp), 'INSTANCE_ATTACHED');
    });

    it('is not handed the object that is being reset', () => {
        const entity = spawn('a', A);
        const comp = entity.Alpha;
        const group = groupOf(A);
        let others: Probe[];
        comp.onReset = () => (others = [spawn('b', A).Alpha, entity.add(A)]);
        entity.remove(A);
        expect(others).not.toContain(comp);
        expect(entity.Alpha).toBe(others[1]);
        expect(names(group.matchEntities)).toBe('ba');
    });
});

describe('a constructor that changes the world', () => {
    it('may create entities and change the one that it is for', () => {
        const entity = spawn('a');
        const Busy = defineType(undefined, () => {
            spawn('x', A, C);
            entity.add(B);
        });
        entity.add(Busy);
        expect(matching(ecs.onlyOf(B, Busy))).toBe('a');
        world.pools.trim();
        const made = spawn('b', A, Busy, B);
        expect(matching(ecs.onlyOf(A, B, Busy))).toBe('b');
        expect(matching(ecs.onlyOf(A, C))).toBe('xx');
        expect([made.Alpha.ent, made.Beta.ent, made.get(Busy).ent].every((ent) => ent === made)).toBe(true);
    });

    it('makes the add fail by destroying the entity', () => {
        const entity = spawn('a');
        const Lethal = defineType(undefined, () => entity.destroy());
        expectRefusal(() => entity.add(Lethal), 'DEAD_ENTITY');
        expect([entity.get(Lethal), groupOf(Lethal).count]).toEqual([null, 0]);
    });

    it('gives way to a component of its type that it has detached', () => {
        const entity = spawn('a');
        const Shy = defineType(
            undefined,
            once(() => {
                entity.add(Shy).value = 5;
                entity.remove(Shy, false);
            }),
        );
        expect(entity.add(Shy).value).toBe(5);
    });

    it('may add its own type to the entity', () => {
        const entity = spawn('a');
        const Echo = defineType(
            undefined,
            once(() => entity.add(Echo)),
        );
        const log = watch(groupOf(Echo));
        expect(entity.add(Echo)).toBe(entity.get(Echo));
        expect([log, names(groupOf(Echo).matchEntities)]).toEqual([['+a'], 'a']);
    });
});
