import { ecs } from 'creator-ecs';
import { A, B, D, Thing } from './support/components';
import { expectRefusal, fail, once } from './support/errors';
import { addSpy, EVERY_KIND, makeSpy } from './support/spies';
import { matching, names, root, runFrames, spawn, spawnEach, world } from './support/stage';

let log: string[];
beforeEach(() => (log = []));
const taken = () => log.splice(0).join(' ');

class Step extends ecs.ExecuteSystem<Thing> {
    constructor(
        public label: string,
        public action?: () => void,
    ) {
        super();
    }
    filter() {
        return ecs.allOf(A);
    }
    init() {
        log.push(`init:${this.label}`);
    }
    update() {
        log.push(this.label);
        this.action?.();
    }
    onDestroy() {
        log.push(`end:${this.label}`);
    }
}

describe('composing systems', () => {
    beforeEach(() => void spawn('a', A));

    it('runs them depth first, however nested and whenever added', () => {
        const inner = new ecs.System().add(new Step('2'));
        const outer = new ecs.System().add(new Step('1')).add(inner);
        expect(root.add(outer).add(new Step('5'))).toBe(root);
        root.init();
        root.init();
        expect(taken()).toBe('init:1 init:2 init:5');
        outer.add(new Step('4'));
        inner.add(new ecs.System().add(new Step('3')));
        runFrames(2);
        expect(taken()).toBe('init:3 init:4 1 2 3 4 5 1 2 3 4 5');
    });

    it('runs a system added during a frame once a frame, after its init', () => {
        const early = new ecs.System();
        const grow = once(() => {
            early.add(new Step('1'));
            root.add(new Step('3'));
        });
        root.add(early).add(new Step('2', grow));
        runFrames(1);
        expect(log.filter((entry) => entry === '2').length).toBe(1);
        runFrames(1);
        expect(log.filter((entry) => entry.startsWith('init')).sort()).toEqual([
            'init:1',
            'init:2',
            'init:3',
        ]);
        expect(log.indexOf('init:3')).toBeLessThan(log.indexOf('3'));
        expect(log.slice(-3)).toEqual(['1', '2', '3']);
    });

    it('initialises a system that an init adds', () => {
        const first = new Step('1');
        first.init = () => void root.add(new Step('2'));
        root.add(first).init();
        expect(taken()).toBe('init:2');
    });

    it('refuses a system added twice, anywhere, and changes nothing', () => {
        const step = new Step('1');
        const nest = new ecs.System().add(step);
        expectRefusal(() => nest.add(step), 'SYSTEM_IN_USE', 'Step');
        root.add(nest);
        expectRefusal(() => root.add(step), 'SYSTEM_IN_USE', 'Step');
        expectRefusal(() => root.add(nest), 'SYSTEM_IN_USE');
        expectRefusal(() => new ecs.RootSystem(world).add(step), 'SYSTEM_IN_USE');
        runFrames(1);
        expect(taken()).toBe('init:1 1');
    });

    it('refuses a cycle', () => {
        const inner = new ecs.System();
        const outer = new ecs.System().add(inner);
        expect(() => inner.add(outer)).toThrow(ecs.EcsError);
        expect(() => outer.add(outer)).toThrow(ecs.EcsError);
    });

    it.each([undefined, null, Step, {}])('refuses %p as a system', (system: any) => {
        expectRefusal(() => root.add(system), 'BAD_ARGUMENT', 'add(');
    });

    it('changes nothing when one filter of a nest fails, so that the add can be repeated', () => {
        const broken = new Step('2');
        const nest = new ecs.System().add(new Step('1')).add(broken);
        broken.filter = fail();
        expect(() => root.add(nest)).toThrow('boom');
        broken.filter = () => undefined;
        expectRefusal(() => root.add(nest), 'BAD_MATCHER', 'Step', 'filter');
        runFrames(1);
        expect(taken()).toBe('');
        delete broken.filter;
        root.add(nest);
        runFrames(1);
        expect(taken()).toBe('init:1 init:2 1 2');
    });

    it('refuses to run inside itself, but runs another root', () => {
        const other = new ecs.RootSystem(world).add(new Step('inner'));
        const nest = () => {
            expectRefusal(() => root.execute(1), 'REENTRANT_EXECUTE', 'execute(');
            expectRefusal(() => root.debugExecute(1), 'REENTRANT_EXECUTE');
            other.execute(1);
        };
        root.add(new Step('1', nest)).add(new Step('2'));
        runFrames(1);
        expect(taken()).toBe('init:1 init:2 1 init:inner inner 2');
    });

    it('runs the same in debugExecute, without a DOM', () => {
        const step = new Step('1');
        root.add(step).initDebug();
        root.debugExecute(0.25);
        expect([taken(), step.dt]).toEqual(['init:1 1', 0.25]);
    });

    it('calls onDestroy once on clear, and runs nothing afterwards', () => {
        root.add(new ecs.System().add(new Step('1'))).add(new Step('2'));
        root.init();
        root.clear();
        root.clear();
        runFrames(1);
        expect(taken()).toBe('init:1 init:2 end:1 end:2');
        expect(matching(ecs.allOf(A))).toBe('a');
        root.add(new Step('3'));
        runFrames(1);
        expect(taken()).toBe('init:3 3');
    });

    it('stops the frame when a system clears its root', () => {
        root.add(new Step('1', () => root.clear())).add(new Step('2'));
        runFrames(2);
        expect(taken()).toBe('init:1 init:2 1 end:1 end:2');
    });

    it('calls every onDestroy although one throws', () => {
        const first = new Step('1');
        first.onDestroy = fail();
        root.add(first).add(new Step('2')).init();
        expect(() => root.clear()).toThrow('boom');
        root.clear();
        expect(taken()).toBe('init:1 init:2 end:2');
    });

    it('does not repeat an init that threw, and still owes the others', () => {
        const first = new Step('1');
        first.init = fail();
        root.add(first).add(new Step('2'));
        expect(() => runFrames(1)).toThrow('boom');
        runFrames(1);
        expect(taken()).toBe('init:2 1 2');
    });
});

describe('attaching', () => {
    it('calls filter once, when a root reaches the system', () => {
        const step = new Step('1');
        const filter = (step.filter = jest.fn(() => ecs.allOf(B)));
        const nest = new ecs.System().add(step);
        expect(filter).not.toHaveBeenCalled();
        root.add(nest);
        expect(step.world).toBe(world);
        expect(step.group).toBe(world.createGroup(ecs.allOf(B)));
        runFrames(2);
        expect(filter).toHaveBeenCalledTimes(1);
    });

    it('refuses a system that lacks a method of its kind', () => {
        expectRefusal(() => addSpy('rExecute', { hooks: ['update'] }), 'MISSING_METHOD', 'entityEnter');
        expectRefusal(() => addSpy('event', { hooks: ['update'] }), 'MISSING_METHOD', 'eventCallback');
        expectRefusal(() => addSpy('reactive', { hooks: [] }), 'MISSING_METHOD', 'SpySystem', 'update');
    });

    it('binds a system that reads group in its constructor to the default world', () => {
        class Eager extends Step {
            early = this.group;
        }
        const eager = new Eager('1');
        expect(eager.early).toBe(ecs.createGroup(ecs.allOf(A)));
        expectRefusal(() => root.add(eager), 'WRONG_WORLD', 'Eager', 'group');
        ecs.createEntityWithComp(A);
        new ecs.RootSystem().add(eager).execute(1);
        ecs.clear();
        expect(taken()).toBe('init:1 1');
    });

    it.each(['assigned', 'defined'])('leaves %s fields called world and group to the subclass', (how) => {
        const step: any = new Step('1');
        for (const key of ['world', 'group']) {
            if (how === 'assigned') step[key] = `my ${key}`;
            else Object.defineProperty(step, key, { value: `my ${key}`, writable: true, configurable: true });
        }
        spawn('a', A);
        root.add(step).execute(1);
        expect([step.world, step.group, step.hasEntity(), taken()]).toEqual([
            'my world',
            'my group',
            true,
            'init:1 1',
        ]);
    });
});

describe.each(EVERY_KIND)('every %s system', (kind) => {
    const updates = (calls: string) => calls.match(/update\(.*?\)/g)?.join(' ') ?? '';

    it('takes existing entities as entered, with dt set', () => {
        spawnEach('ab', A);
        let dt: number;
        const system = addSpy(kind, { update: () => (dt = system.dt) });
        expect(system.hasEntity()).toBe(true);
        root.execute(0.5);
        expect([updates(system.take()), dt]).toEqual(['update(ab)', 0.5]);
    });

    it('is not called with nothing, nor for an entity that came and went', () => {
        const system = addSpy(kind);
        spawn('a', A).destroy();
        spawn('b', A).remove(A);
        spawn('c', D).destroy();
        expect([system.frame(), system.hasEntity()]).toEqual(['', false]);
    });

    it.each(['enabled', 'canRun'])('keeps its notifications while %s is false', (gate) => {
        const system = addSpy(kind);
        const set = (on: boolean) =>
            gate === 'enabled' ? (system.enabled = on) : (system.canRun = () => on);
        set(false);
        spawnEach('ab', A);
        runFrames(3);
        expect(system.take()).toBe('');
        set(true);
        expect(updates(system.frame())).toBe('update(ab)');
    });

    it('visits each entity once while the loop removes, destroys and spawns', () => {
        const seen: string[] = [];
        const update = once((entities: Thing[]) => {
            expect(Array.isArray(entities)).toBe(true);
            for (const entity of entities) {
                seen.push(names([entity]) + (entity.isAlive ? '' : '!'));
                entity.remove(A);
                entities[3].destroy();
                spawn('n', A);
                world.query(ecs.allOf(A));
            }
        });
        const system = addSpy(kind, { update });
        spawnEach('abcde', A);
        system.frame();
        expect(seen.join('')).toBe('abcd!e');
        expect(updates(system.frame())).toBe('update(nnnnn)');
    });

    it('keeps its array while another root runs the same filter', () => {
        const other = new ecs.RootSystem(world).add(makeSpy('execute'));
        let after: string;
        const update = (entities: Thing[]) => {
            entities[0].destroy();
            other.execute(1);
            after = names(entities);
        };
        addSpy(kind, { update });
        spawnEach('abc', A);
        runFrames(1);
        expect(after).toBe('abc');
    });

    it('survives a restart from inside update', () => {
        const system = addSpy(kind, { update: once(() => world.clear()) });
        const later = addSpy('execute');
        spawnEach('ab', A);
        system.frame();
        expect([later.take(), world.activeEntityCount()]).toEqual(['', 0]);
        spawn('c', A);
        expect(updates(system.frame())).toBe('update(c)');
    });

    it('gets nothing more once a hook has cleared its root', () => {
        const stop = () => root.clear();
        const system = addSpy(kind, { entityEnter: stop, eventCallback: stop, update: stop });
        spawn('a', A);
        spawn('e', D);
        expect(system.frame().split(' ').length).toBe(1);
        spawn('b', A);
        expect(system.frame()).toBe('');
    });
});

describe.each(['execute', 'rExecute', 'event', 'comblock'] as const)('the array of a %s system', (kind) => {
    it.each([
        ['reverses', (entities: Thing[]) => entities.reverse()],
        ['pops', (entities: Thing[]) => entities.pop()],
        ['empties', (entities: Thing[]) => (entities.length = 0)],
        ['pushes to', (entities: Thing[]) => entities.push(entities[0])],
        ['swaps the middle of', (entities: Thing[]) => entities.splice(1, 2, entities[2], entities[1])],
    ])('holds every match once after the system %s it, and disturbs nobody', (_name, damage) => {
        let got: string;
        const update = (entities: Thing[]) => {
            got = names(entities).split('').sort().join('');
            damage(entities);
        };
        addSpy(kind, { update });
        const other = addSpy('execute');
        const entities = spawnEach('abcde', A);
        const step = (expected: string) => {
            expect([other.frame(), got, matching(ecs.allOf(A))]).toEqual([
                `update(${expected})`,
                expected,
                expected,
            ]);
        };
        step('abcde');
        step('abcde');
        entities[4].destroy();
        step('abcd');
        spawn('f', A);
        step('abcdf');
        entities[2].remove(A);
        spawn('g', A);
        step('abdfg');
    });

    it('is reused from frame to frame', () => {
        const arrays = new Set<Thing[]>();
        addSpy(kind, { update: (entities) => arrays.add(entities) });
        for (let i = 0; i < 5; i++) {
            spawn('a', A);
            runFrames(2);
        }
        expect(arrays.size).toBe(1);
    });
});
