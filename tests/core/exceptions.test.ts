import { ecs } from 'creator-ecs';
import { A, B, C, D, defineType } from './support/components';
import { fail, once, thrownBy } from './support/errors';
import { addSpy, EVERY_KIND } from './support/spies';
import { groupOf, matching, runFrames, spawn, spawnEach, watch, world } from './support/stage';

describe('a constructor that throws', () => {
    it('adds nothing and creates nothing', () => {
        const Broken = defineType(undefined, fail());
        const entity = spawn('a', A);
        const log = watch(groupOf());
        const mine = new B();
        expect(() => entity.add(Broken)).toThrow('boom');
        expect(() => world.createEntityWithComp(Broken)).toThrow('boom');
        expect(() => world.createEntityWithComps(A, mine as never, Broken)).toThrow('boom');
        expect([entity.get(Broken), matching(ecs.onlyOf(A)), log]).toEqual([null, 'a', []]);
        expect(world.activeEntityCount()).toBe(1);
        expect(entity.add(mine).get(B)).toBe(mine);
    });
});

describe('observers and resets that throw', () => {
    it('leave an add complete, with every observer told', () => {
        const entity = spawn('a');
        groupOf(A).onEnter(fail('first'));
        groupOf(A).onEnter(fail('second'));
        const log = watch(world.createGroup(ecs.anyOf(A, B)));
        expect(() => entity.add(A)).toThrow('first');
        expect([log, matching(ecs.allOf(A)), entity.Alpha.ent === entity]).toEqual([['+a'], 'a', true]);
        expect(entity.add(B)).toBe(entity.Beta);
    });

    it.each([
        ['remove', (entity: ecs.Entity) => entity.remove(A), [1, 0]],
        ['destroy', (entity: ecs.Entity) => entity.destroy(), [1, 1]],
        ['clear', () => world.clear(), [1, 1]],
    ])('leave a %s complete, and the first error reaches the caller', (_name, dispose, resets) => {
        const entity = spawn('a', A, B);
        const comps = [entity.Alpha, entity.Beta];
        for (const comp of comps) Object.assign(comp, { resets: 0, onReset: fail('reset') });
        groupOf(A).onExit(fail('observer'));
        const log = watch(groupOf(A));
        expect(() => dispose(entity)).toThrow('observer');
        expect([log.length, entity.Alpha, groupOf(A).count]).toEqual([1, null, 0]);
        expect(comps.map((comp) => comp.resets)).toEqual(resets);
    });

    it('keep a half-reset component out of the pool', () => {
        const entity = spawn('a', A);
        const comp = entity.Alpha;
        comp.onReset = fail();
        expect(() => entity.remove(A)).toThrow('boom');
        expect(entity.add(A)).not.toBe(comp);
    });

    it('do not stop a clear', () => {
        for (const entity of spawnEach('abc', A)) entity.Alpha.onReset = fail(`reset ${entity.eid}`);
        const first = groupOf(A).entity.eid;
        expect(() => world.clear()).toThrow(`reset ${first}`);
        expect(world.activeEntityCount()).toBe(0);
    });

    it.each([undefined, null, 0, ''])('reach the caller when the thrown value is %p', (value) => {
        const raise = () => {
            throw value;
        };
        const [a, b] = spawnEach('ab', A, B);
        a.Beta.onReset = raise;
        groupOf(C).onEnter(raise);
        groupOf(C).onEnter(fail());
        addSpy('execute', { update: raise });
        for (const action of [() => a.destroy(), () => b.add(C), () => runFrames(1)])
            expect(thrownBy(action)).toBe(value);
    });

    it('do not reach the outer call when the observer that caused them catches them', () => {
        const [a, b] = spawnEach('ab');
        groupOf(B).onEnter(fail());
        groupOf(A).onEnter(() => expect(() => b.add(B)).toThrow('boom'));
        a.add(A);
        expect(matching(ecs.anyOf(A, B))).toBe('ab');
    });

    it.each([
        ['add', (entity: ecs.Entity) => entity.add(C), 'Alpha,Beta,Gamma'],
        ['remove', (entity: ecs.Entity) => entity.remove(B), 'Alpha'],
        ['destroy', (entity: ecs.Entity) => entity.destroy(), ''],
    ])("do not stop an earlier observer's %s, and reach the outer call", (_name, change, left) => {
        const entity = spawn('a', B);
        groupOf(A).onEnter(() => {
            change(entity);
            throw new Error('second');
        });
        groupOf(A).onEnter(fail('first'));
        expect(() => entity.add(A)).toThrow('first');
        expect(
            world
                .listTypes(entity)
                .map((type) => type.name)
                .join(),
        ).toBe(left);
    });

    it('leave a group usable after forEach', () => {
        const [a] = spawnEach('abc', A);
        expect(() => groupOf(A).forEach(fail())).toThrow('boom');
        a.replace(A);
        expect(matching(ecs.allOf(A))).toBe('bca');
    });

    it.each(['autoDestroy', 'event'] as const)('do not stop the clean-up after a %s system', (kind) => {
        const system = addSpy(kind, { filter: ecs.allOf(D) });
        for (const entity of spawnEach('abc', D)) entity.Delta.onReset = fail();
        expect(() => runFrames(1)).toThrow('boom');
        system.take();
        expect([world.activeEntityCount(), system.frame()]).toEqual([0, '']);
    });
});

describe('a system that throws', () => {
    it.each(EVERY_KIND)('skips the rest of the frame, which loses nothing, after a %s system', (kind) => {
        const system = addSpy(kind, { update: once(fail()) });
        const later = addSpy('reactive', { filter: ecs.allOf(B) });
        spawn('a', A);
        spawn('b', B);
        expect(() => runFrames(1)).toThrow('boom');
        expect(later.take()).toBe('');
        system.take();
        expect(system.frame()).toBe(kind === 'reactive' || kind === 'autoDestroy' ? '' : 'update(a)');
        expect(later.take()).toBe('update(b)');
    });

    it('still has its batch destroyed, if it destroys batches', () => {
        addSpy('autoDestroy', { update: fail() });
        spawnEach('ab', A);
        expect(() => runFrames(1)).toThrow('boom');
        expect(world.activeEntityCount()).toBe(0);
    });

    it('gets no batch twice, and loses none, whichever hook throws', () => {
        const system = addSpy('comblock', {
            hooks: ['entityRemove', 'entityEnter', 'firstUpdate', 'update'],
            entityRemove: once(fail()),
            entityEnter: once(fail()),
            firstUpdate: fail(),
        });
        const failingFrame = () => (expect(() => runFrames(1)).toThrow('boom'), system.take());
        const [a] = spawnEach('ab', A);
        expect(failingFrame()).toBe('entityEnter(ab)');
        a.destroy();
        spawn('c', A);
        expect(failingFrame()).toBe('entityRemove(a)');
        expect(failingFrame()).toBe('entityEnter(c) firstUpdate(bc)');
        expect(system.frame()).toBe('update(bc)');
    });

    it('keeps its notifications when canRun throws', () => {
        const system = addSpy('reactive');
        spawn('a', A);
        system.canRun = fail();
        expect(() => runFrames(1)).toThrow('boom');
        system.canRun = () => true;
        expect(system.frame()).toBe('update(a)');
    });

    it('reports its own error, not a later one from the end of the frame', () => {
        addSpy('event', { eventCallback: fail('first') });
        spawn('e', D).Delta.onReset = fail('second');
        expect(() => runFrames(1)).toThrow('first');
        expect(world.activeEntityCount()).toBe(0);
    });
});

it('throws misuse as an Error with a name, a code and a stack', () => {
    const error = thrownBy(() => new ecs.Entity()) as ecs.EcsError;
    expect(error).toBeInstanceOf(Error);
    expect(error).toBeInstanceOf(ecs.EcsError);
    expect([error.name, error.code]).toEqual(['EcsError', 'NEW_ENTITY']);
    expect(error.stack).toContain('exceptions.test');
});

it.each([Object.seal, Object.freeze])(
    'a component that locks itself with %p leaves no half-made entity',
    (lock) => {
        class Locked extends ecs.Comp {
            constructor() {
                super();
                lock(this);
            }
        }
        ecs.register(`Locked${ecs.registeredTypes().length}`)(Locked);
        expect(() => world.createEntityWithComp(Locked)).toThrow('ent');
        expect(() => world.createEntityWithComps(Locked, A)).toThrow('ent');
        expect(world.activeEntityCount()).toBe(0);
    },
);
