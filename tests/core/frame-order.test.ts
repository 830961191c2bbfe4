// Who is called in a frame that does not run straight through.
import { ecs } from 'creator-ecs';
import { fail } from './support/errors';
import { root, world } from './support/stage';

let log: string[];
beforeEach(() => (log = []));

class Step extends ecs.CustomSystem {
    constructor(
        public systemName: string,
        hooks: Partial<Step> = {},
    ) {
        super();
        Object.assign(this, hooks);
    }
    init() {
        log.push(`init ${this.systemName}`);
    }
    run() {
        log.push(`run ${this.systemName}`);
    }
}

function observeRuns() {
    world.observe({
        frameStart: (frame) => log.push(`frame ${frame}`),
        beforeRun: ({ name, children }) => children || log.push(`before ${name}`),
        afterRun: ({ name, children }) => children || log.push(`after ${name}`),
        systemFailed: ({ name }) => log.push(`failed ${name}`),
    });
}

it('a system that canRun skips is neither before nor after a run', () => {
    observeRuns();
    root.add(new Step('a', { canRun: () => false })).execute(1);
    expect(log).toEqual(['frame 1', 'init a']);
});

it('a system whose canRun clears the root does not run', () => {
    root.add(new Step('a', { canRun: () => (root.clear(), true) })).execute(1);
    expect(log).toEqual(['init a']);
});

it('an init that throws is reported as a failure of its system', () => {
    observeRuns();
    expect(() => root.add(new Step('a', { init: fail() })).init()).toThrow('boom');
    expect(log).toEqual(['failed a']);
});

it('a root that runs inside another starts no frame', () => {
    const inner = new ecs.RootSystem(world);
    observeRuns();
    root.add(new Step('a', { run: () => inner.execute(1) })).execute(1);
    expect([log.filter((line) => line.startsWith('frame')), world.frame]).toEqual([['frame 1'], 1]);
});

it('a frame initialises the systems of every phase, also of those that it does not run', () => {
    root.add(new Step('a'), ecs.Phase.Cleanup).execute(1, ecs.Phase.Update);
    expect(log).toEqual(['init a']);
});

it('a system that an init adds to an earlier group is initialised, even if it does not run', () => {
    const earlier = new ecs.System();
    const adder = new Step('b', { init: () => void earlier.add(new Step('a')), enabled: false });
    root.add(earlier).add(adder).init();
    root.execute(1, ecs.Phase.Cleanup);
    expect(log).toEqual(['init a']);
});

it('a system that is added after a clear in the same frame waits for the next', () => {
    const restart = () => (root.clear(), void root.add(new Step('x')).add(new Step('y')));
    root.add(new Step('a', { run: restart })).execute(1);
    expect(log).not.toContain('run y');
    root.execute(1);
    expect(log.slice(-2)).toEqual(['run x', 'run y']);
});

it('only roots are listed as roots', () => {
    const nest = new ecs.System();
    root.add(nest);
    nest.add(new Step('a'));
    expect(world.listRoots().map(({ system }) => system === root)).toEqual([true]);
});

it('a world that is being disposed takes no new system', () => {
    root.add(new Step('a', { onDestroy: () => void root.add(new Step('b')) })).init();
    expect(() => world.dispose()).toThrow(/DISPOSED_WORLD/);
});

it('neither a root nor a cleared system can be added, nor anything to a cleared group', () => {
    const [nest, step] = [new ecs.System(), new Step('a')];
    root.add(nest).add(step).clear();
    expect(() => root.add(step)).toThrow(/SYSTEM_IN_USE/);
    expect(() => root.add(new ecs.RootSystem(world))).toThrow(/SYSTEM_IN_USE/);
    expect(() => nest.add(new Step('b'))).toThrow(/SYSTEM_IN_USE/);
});
