import { ecs } from 'creator-ecs';
import { A, B, C, Tag } from './support/components';
import { expectRefusal, fail, once } from './support/errors';
import { addSpy, makeSpy } from './support/spies';
import { groupOf, names, root, runFrames, spawn, world } from './support/stage';

let log: string[];
beforeEach(() => (log = []));

function named(name: string, update = () => void log.push(name)) {
    return Object.assign(makeSpy('execute', { update }), { systemName: name });
}

describe('resources', () => {
    const resourceClass = (name: string, broken = false) =>
        class {
            constructor(readonly home: ecs.World) {}
            onClear() {
                log.push(`clear ${name} ${this.home.activeEntityCount()}`);
                if (broken) fail()();
            }
            onDispose() {
                log.push(`dispose ${name}`);
                if (broken) fail()();
            }
        };

    it('are made once for each world, and outlast a clear', () => {
        const Clock = resourceClass('clock');
        const clock = world.resource(Clock);
        spawn('a');
        world.clear();
        expect(world.resource(Clock)).toBe(clock);
        expect(clock.home).toBe(world);
        expect(new ecs.World().resource(Clock)).not.toBe(clock);
        expect(log).toEqual(['clear clock 0']);
    });

    it('are all cleaned up, newest first on dispose, although one throws', () => {
        world.resource(resourceClass('old', true));
        world.resource(resourceClass('new', true));
        expect(() => world.dispose()).toThrow('boom');
        expect(log).toEqual(['clear old 0', 'clear new 0', 'dispose new', 'dispose old']);
        expect([world.isDisposed, world.listResources()]).toEqual([true, []]);
        expectRefusal(() => world.resource(resourceClass('late')), 'DISPOSED_WORLD', 'resource(');
    });

    it('cannot leave entities in a disposed world', () => {
        world.resource(
            class {
                onDispose = () => spawn('a', A);
            },
        );
        world.dispose();
        expect(world.activeEntityCount()).toBe(0);
    });

    it('are not kept when their constructor throws', () => {
        const construct = once(fail());
        class Flaky {
            constructor() {
                construct();
            }
        }
        expect(() => world.resource(Flaky)).toThrow('boom');
        expect(world.resource(Flaky)).toBeInstanceOf(Flaky);
        expectRefusal(() => world.resource(undefined), 'BAD_ARGUMENT', 'resource(');
    });
});

describe('world observers', () => {
    const observeAll = () =>
        world.observe({
            frameStart: (frame) => log.push(`start ${frame}`),
            frameEnd: (frame) => log.push(`end ${frame}`),
            systemAttached: (system) => log.push(`attached ${system.name}`),
            systemDetached: (system) => log.push(`detached ${system.name}`),
            beforeRun: (system) => system.children || log.push(`before ${system.name}`),
            afterRun: (system, count) => system.children || log.push(`after ${system.name} ${count}`),
            systemFailed: (system, error) => log.push(`failed ${system.name} ${(error as Error).message}`),
        });

    it('follow frames and systems until they unsubscribe', () => {
        const off = observeAll();
        spawn('a', A);
        root.add(named('one')).add(Object.assign(named('off'), { enabled: false }));
        runFrames(1);
        root.clear();
        off();
        runFrames(1);
        expect(log.join()).toBe(
            'attached one,attached off,start 1,before one,one,after one 1,end 1,detached one,detached off',
        );
        expect(world.frame).toBe(2);
    });

    it('hear once of a failure, and of the end of that run and frame', () => {
        spawn('a', A);
        root.add(new ecs.System().add(named('bad', fail())));
        observeAll();
        expect(() => runFrames(1)).toThrow('boom');
        expect(log.join()).toBe('start 1,before bad,failed bad boom,after bad 0,end 1');
    });

    it.each(['frameStart', 'frameEnd', 'beforeRun', 'afterRun'])(
        'leave the root usable when %s throws',
        (hook) => {
            const system = addSpy('execute');
            spawn('a', A);
            world.observe({ [hook]: once(fail()) });
            expect(() => runFrames(1)).toThrow('boom');
            system.take();
            expect([system.frame(), world.frame]).toEqual(['update(a)', 2]);
        },
    );

    it('find the root listed when a system attaches, also if they throw', () => {
        const system = Object.assign(named('one'), { onDestroy: () => log.push('ended') });
        world.observe({ systemAttached: () => fail(`${world.listRoots().length} root`)() });
        expect(() => root.add(system)).toThrow('1 root');
        world.dispose();
        expect(log).toEqual(['ended']);
    });

    const CHECKER = { staleUse() {}, entityRetired() {}, componentPooled() {} };

    it('hear of the use of a dead entity, which is then never reused', () => {
        world.observe({ ...CHECKER, staleUse: (entity, what) => log.push(`${names([entity])} ${what}`) });
        const entity = spawn('a', A);
        entity.destroy();
        runFrames(2);
        expect(spawn('b', A)).not.toBe(entity);
        expect(entity.Alpha).toBeNull();
        entity.remove(A);
        expect(log).toEqual(['a Alpha', 'a remove']);
    });

    it('hear of the components that are pooled', () => {
        world.observe({ ...CHECKER, componentPooled: (_component, type) => log.push(type.name) });
        spawn('a', A, Tag.Red).add(new B()).destroy();
        expect(log).toEqual(['Alpha']);
    });

    it.each([undefined, null, () => {}])('cannot be %p, and the world runs on', (observer: any) => {
        expectRefusal(() => world.observe(observer), 'BAD_ARGUMENT', 'observe(');
        runFrames(1);
    });
});

describe('phases', () => {
    const { Update, PostUpdate, Cleanup } = ecs.Phase;
    beforeEach(() => void spawn('a', A));

    it('run in order, and a nest passes its phase on', () => {
        const nest = new ecs.System().add(named('view')).add(named('input'), Update);
        root.add(named('sweep'), Cleanup).add(nest, PostUpdate).add(named('move'));
        nest.add(named('camera'));
        runFrames(1);
        expect(log).toEqual(['input', 'move', 'view', 'camera', 'sweep']);
    });

    it('can be run apart', () => {
        root.add(named('move')).add(named('sweep'), Cleanup);
        expect(root.world.listRoots()[0].phases & (PostUpdate | Cleanup)).toBe(Cleanup);
        root.execute(1, PostUpdate | Cleanup);
        root.execute(1, Update);
        expect(log).toEqual(['sweep', 'move']);
    });

    it('must be known', () => {
        expectRefusal(() => root.add(named('x'), Update | Cleanup), 'BAD_ARGUMENT', 'Phase');
        expectRefusal(() => root.execute(1, 8), 'BAD_ARGUMENT', 'execute(');
    });

    it('let a nest run its systems several times, or be switched off', () => {
        class Twice extends ecs.System {
            protected runSystems(dt: number, phase: ecs.Phase) {
                for (let i = 0; i < 2; i++) super.runSystems(dt / 2, phase);
            }
        }
        const step = named('step');
        const nest = new Twice().add(step);
        root.add(nest).execute(1);
        nest.enabled = false;
        runFrames(1);
        expect([log, step.dt]).toEqual([['step', 'step'], 0.5]);
    });
});

describe('onChange', () => {
    it('fires at once for members, for the types that the matcher asks for', () => {
        const entity = spawn('a', A, B);
        const off = groupOf(A).onChange((changed, type) => log.push(`${names([changed])} ${type === A}`));
        groupOf(A, C).onChange(fail());
        entity.markChanged(A).markChanged(B).add(A);
        entity.getOrAdd(A);
        off();
        entity.markChanged(A);
        expect(log).toEqual(['a true', 'a true']);
    });

    it('tells of a replacement only the groups that the entity did not leave for it', () => {
        const entity = spawn('a', A, B);
        groupOf(A).onChange(fail());
        world.createGroup(ecs.anyOf(A, B)).onChange(() => log.push('changed'));
        entity.replace(A);
        entity.add(new A());
        expect(log).toEqual(['changed', 'changed']);
    });

    it('refuses an endless chain, and leaves the world whole', () => {
        const entity = spawn('a', A);
        groupOf(A).onChange(() => entity.markChanged(A));
        expectRefusal(() => entity.markChanged(A), 'NESTED_TOO_DEEPLY');
        entity.destroy();
        runFrames(1);
        expect(spawn('b')).toBe(entity);
    });
});

it('keeps the default world from being disposed', () => {
    expectRefusal(() => ecs.defaultWorld.dispose(), 'DEFAULT_WORLD', 'clear()');
});
