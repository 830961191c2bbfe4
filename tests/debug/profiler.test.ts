import fc from 'fast-check';
import { ecs } from 'creator-ecs';
import {
    debuggedWorlds,
    debugWarn,
    debugWarningsOf,
    isDebugging,
    Profiler,
    systemsOf,
} from 'creator-ecs/extend';
import { group, Position, system, Tags, useScene, Velocity } from './fixtures';

const scene = useScene();
const rows = () =>
    scene.root
        .debugReport()
        .split('\n')
        .slice(2)
        .map((line) => line.trim().split(/ +/).join(' '));

/** Stops the clock, and returns a function that moves it on. */
function fakeClock() {
    let now = 0;
    jest.spyOn(performance, 'now').mockImplementation(() => now);
    return (milliseconds: number) => void (now += milliseconds);
}

test("the report has each system's time now, on average and at worst, its runs and its entities, nested as composed", () => {
    const spend = fakeClock();
    const costs = [1, 6, 2];
    scene.root.add(
        group(
            'Physics',
            system('Move', ecs.allOf(Position), () => spend(costs.shift())),
            system('Push', ecs.allOf(Velocity), () => spend(1)),
        ),
    );
    scene.world.createEntityWithComps(Position);
    scene.world.createEntityWithComps(Position, Velocity);
    scene.root.initDebug();
    scene.run(3);
    expect(scene.root.debugReport()).toBe(
        [
            'test: 2 entities, frame 3',
            '  now ms average   worst    runs   count  system',
            '    3.00    4.00    7.00       3          RootSystem',
            '    3.00    4.00    7.00       3            Physics',
            '    2.00    3.00    6.00       3       2      Move',
            '    1.00    1.00    1.00       3       1      Push',
        ].join('\n'),
    );
});

test('several runs in one frame add up, and the average follows a change of load', () => {
    const spend = fakeClock();
    let cost = 1;
    class Twice extends ecs.System {
        runSystems(dt: number, phase: ecs.Phase) {
            super.runSystems(dt, phase);
            super.runSystems(dt, phase);
        }
    }
    scene.root.add(new Twice().add(system('Step', ecs.allOf(), () => spend(cost))));
    scene.world.createEntity();
    scene.root.initDebug();
    scene.run(1000);
    expect(rows()[2]).toBe('2.00 2.00 2.00 2000 1 Step');
    cost = 2;
    scene.run(500);
    expect(rows()[2]).toBe('4.00 4.00 4.00 3000 1 Step');
});

test('the report marks a system that is off or has seen no match, and shows one added later', () => {
    fakeClock();
    const off = Object.assign(system('Off', ecs.allOf()), { enabled: false });
    scene.root.add(off).initDebug();
    scene.root.add(system('Late', ecs.allOf(Velocity)));
    scene.run();
    expect(rows().slice(1)).toEqual([
        '0.00 0.00 0.00 0 0 Off (off)',
        '0.00 0.00 0.00 1 0 Late (no match seen)',
    ]);
});

test('a profiler needs no debug mode, skips a run that began before it, and keeps its figures once disposed', () => {
    const spend = fakeClock();
    let profiler: Profiler;
    scene.world.observe({ beforeRun() {} });
    scene.root.add(
        system('Move', ecs.allOf(), () => {
            profiler ??= new Profiler(scene.world);
            spend(scene.world.frame);
        }),
    );
    scene.world.createEntity();
    scene.run(3);
    profiler.dispose();
    profiler.dispose();
    scene.run();
    const times = {
        nowMs: 3,
        averageMs: 2.5,
        worstMs: 3,
        historyMs: [2, 3],
        runs: 2,
        isUnmatched: false,
        isIdle: false,
    };
    expect(systemsOf(scene.world).map((info) => profiler.timesOf(info))).toEqual([
        { ...times, entityCount: 0 },
        { ...times, entityCount: 1 },
    ]);
});

test('a system that has stopped running is idle, and has not "seen no match" once entities wait for it', () => {
    let paused = false;
    scene.root.add(Object.assign(system('Walk', ecs.allOf(Position)), { canRun: () => !paused })).initDebug();
    scene.run();
    expect(rows()[1]).toMatch(/Walk \(no match seen\)$/);
    paused = true;
    scene.world.createEntityWithComps(Position);
    scene.run(59);
    expect(rows()[1]).toMatch(/Walk$/);
    scene.run();
    expect(rows()[1]).toMatch(/Walk \(idle\)$/);
    paused = false;
    scene.run();
    expect(rows()[1]).toMatch(/Walk$/);
});

test('a system with no filter has a count only if it reports one', () => {
    fakeClock();
    for (const count of [undefined, 7]) {
        class Own extends ecs.CustomSystem {
            run = () => count;
        }
        scene.root.add(new Own());
    }
    scene.root.initDebug();
    scene.run();
    expect(rows().slice(1)).toEqual(['0.00 0.00 0.00 1 Own', '0.00 0.00 0.00 1 7 Own']);
});

test('debug mode can be turned on and off from inside a system', () => {
    const steps = [() => scene.root.initDebug(), () => {}, () => scene.root.stopDebug()];
    scene.root.add(system('Switch', ecs.allOf(), () => steps.shift()()));
    scene.world.createEntity();
    scene.run(2);
    expect(rows()[1]).toMatch(/ 1 1 Switch$/);
    scene.run();
    expect(scene.root.debugReport()).toBe('');
});

test.each([
    ['stopDebug()', () => scene.root.stopDebug()],
    ['clear()', () => scene.root.clear()],
    ['disposing of the world', () => scene.world.dispose()],
])('%s ends debug mode', (_, end) => {
    scene.root.add(system('Move', ecs.allOf())).initDebug();
    scene.root.initDebug();
    expect([isDebugging(scene.world), debuggedWorlds()]).toEqual([true, [scene.world]]);
    end();
    expect([isDebugging(scene.world), debuggedWorlds()]).toEqual([false, []]);
    expect(ecs.debug.worlds).toEqual([ecs.defaultWorld]);
});

test('once off, the clock is not read and entities are recycled again', () => {
    scene.root.add(system('Move', ecs.allOf())).initDebug();
    scene.root.stopDebug();
    const now = jest.spyOn(performance, 'now');
    const entity = scene.world.createEntity();
    entity.destroy();
    scene.run();
    expect(now).not.toHaveBeenCalled();
    expect(scene.world.createEntity()).toBe(entity);
});

test('with the checks declined, systems are timed and entities recycled, until a root wants the checks', () => {
    const isRecycled = () => {
        const entity = scene.world.createEntity();
        entity.destroy();
        scene.run();
        return scene.world.createEntity() === entity;
    };
    scene.root.add(system('Move', ecs.allOf())).initDebug({ checks: false });
    expect([isRecycled(), rows()[1]]).toEqual([true, expect.stringMatching(/ 1 0 Move/)]);
    const second = new ecs.RootSystem(scene.world);
    second.initDebug();
    expect(isRecycled()).toBe(false);
    second.stopDebug();
    expect([isRecycled(), isDebugging(scene.world)]).toEqual([true, true]);
});

test('a world stays in debug mode until its last root leaves it', () => {
    const second = new ecs.RootSystem(scene.world);
    scene.root.initDebug();
    second.initDebug();
    scene.root.stopDebug();
    expect(isDebugging(scene.world)).toBe(true);
    second.stopDebug();
    expect(isDebugging(scene.world)).toBe(false);
});

test('with no DOM the table is logged every 600 frames, unless the overlay is declined', () => {
    scene.root.add(system('Move', ecs.allOf())).initDebug();
    scene.run(600);
    expect(jest.mocked(console.log).mock.calls).toEqual([[scene.root.debugReport()]]);
    scene.root.initDebug({ overlay: false });
    scene.run(600);
    expect(console.log).toHaveBeenCalledTimes(1);
});

test.each([{ overlays: false }, false])('initDebug refuses %j, and debug mode stays off', (options) => {
    expect(() => scene.root.initDebug(options as any)).toThrow('[BAD_ARGUMENT] initDebug()');
    expect(isDebugging(scene.world)).toBe(false);
});

test("a feature's warning is given once per key, and only in debug mode", () => {
    debugWarn(scene.world, 'early');
    scene.root.initDebug();
    for (const key of ['a', 'a', 'b']) debugWarn(scene.world, `about ${key}`, key);
    expect(scene.warnings).toEqual(['[ecs] about a', '[ecs] about b']);
    expect(debugWarningsOf(scene.world)).toEqual(['about a', 'about b']);
    scene.root.stopDebug();
    expect(debugWarningsOf(scene.world)).toEqual([]);
});

test('debugExecute gives exactly the results of execute, and a correct game no warning', () => {
    function play(moves: number[][], debugging: boolean) {
        const world = new ecs.World();
        const log: unknown[] = [];
        let frame = 0;
        class Watch extends ecs.ComblockSystem {
            filter = () => ecs.allOf(Position).excludeOf(Tags.Frozen);
            entityRemove = (gone: ecs.Entity[]) => log.push(gone.map((e) => [e.eid, e.get(Velocity)?.x]));
            entityEnter = (come: ecs.Entity[]) => log.push(come.map((e) => [e.eid, e.get(Position).x]));
            update = (all: ecs.Entity[]) => all.forEach((e) => log.push((e.get(Position).x += this.dt)));
        }
        const act = system('Act', ecs.allOf(), (all) => {
            for (const move of moves[frame]) {
                const e = all[move % all.length];
                if (move % 4 === 0) world.createEntityWithComps(Position, Velocity).get(Velocity).x = move;
                else if (!e.isAlive || e === all[0]) continue;
                else if (move % 4 === 1) e.destroy();
                else if (move % 4 === 2) e.add(Tags.Frozen);
                else e.remove(Tags.Frozen);
            }
        });
        const root = new ecs.RootSystem(world).add(new Watch()).add(act).add(new Watch());
        world.createEntityWithComps(Position);
        if (debugging) root.initDebug();
        for (; frame < moves.length; frame++) root[debugging ? 'debugExecute' : 'execute'](0.5);
        world.dispose();
        return log;
    }
    fc.assert(
        fc.property(fc.array(fc.array(fc.nat(99), { maxLength: 8 }), { maxLength: 20 }), (moves) => {
            expect(play(moves, true)).toEqual(play(moves, false));
        }),
        { seed: 5, numRuns: 100 },
    );
    expect(scene.warnings).toEqual([]);
});

test('turned on in mid-game, the report claims nothing about the frames before', () => {
    const entity = scene.world.createEntityWithComps(Velocity);
    scene.root.stopDebug();
    scene.root.add(system('Earlier', ecs.allOf(Velocity)));
    scene.run();
    entity.destroy();
    scene.root.initDebug();
    scene.run();
    expect(rows()[1]).toMatch(/ 1 0 Earlier \(no match seen\)$/);
});
