import { ecs } from 'creator-ecs';
import {
    checksum,
    Command,
    findDivergence,
    load,
    loadReplay,
    save,
    saveReplay,
    Timeline,
} from 'creator-ecs/save';
import type { TimelineOptions } from 'creator-ecs/save';
import { field, named } from 'creator-ecs/schema';
import fc from 'fast-check';
import { Bag, Health, hex, Mutate, newGame, refusal } from './fixtures';

@named('Heal')
class Heal extends Command {
    @field.entity who: ecs.EntityRef | null = null;
    @field.i32 amount = 1;
    execute() {
        this.who!.get()!.get(Health).hp += this.amount;
    }
}

function start(seed: number, options?: TimelineOptions) {
    const { world, step } = newGame(seed, 5);
    return new Timeline(world, step, options);
}

function record(ticks: number, options?: TimelineOptions) {
    const timeline = start(1, options);
    const saves = [save(timeline.world)];
    for (let tick = 0; tick < ticks; tick++) {
        if (tick % 3 === 0) timeline.schedule(new Mutate(2, tick));
        timeline.advance();
        saves.push(save(timeline.world));
    }
    return { timeline, saves };
}

/** A world of one entity that gains a point each tick, and one more on tick `slip`. */
function counter(slip = -1, options?: TimelineOptions) {
    const world = new ecs.World();
    const ran: number[] = [];
    const ref = world.createEntityWithComps(Health).ref();
    const step = (tick: number) => {
        ran.push(tick);
        ref.get()!.get(Health).hp += tick === slip ? 2 : 1;
    };
    const heal = (amount: number) => Object.assign(new Heal(), { who: ref, amount });
    return {
        world,
        step,
        ran,
        heal,
        hp: () => ref.get()!.get(Health).hp,
        timeline: new Timeline(world, step, options),
    };
}

test.each([{}, { keyframeTicks: 4, maxKeyframes: 3 }, { keyframeTicks: 7, rollbackTicks: 5 }])(
    'seeking reaches every tick exactly, with %j',
    (options) => {
        const { timeline, saves } = record(40, options);
        for (const tick of [39, 0, 17, 18, 40, 3, 36, 35, 22, 40]) {
            timeline.seek(tick);
            expect(timeline.tick).toBe(tick);
            expect(hex(save(timeline.world))).toBe(hex(saves[tick]));
            expect(timeline.checksumAt(tick)).toBe(checksum(timeline.world));
        }
        expect(timeline.desyncTick).toBeNull();
    },
);

test('a seek runs forward from the nearest keyframe, and a rollback from its window', () => {
    const { timeline, ran } = counter(-1, { keyframeTicks: 10, rollbackTicks: 4 });
    timeline.advance(36);
    ran.length = 0;
    timeline.rollback(4);
    timeline.rollback(4);
    timeline.seek(22);
    expect(ran).toEqual([32, 33, 34, 35, 32, 33, 34, 35, 20, 21]);
});

test('commands that arrive late give the run that they would have given on time', () => {
    const arrivals = fc.array(fc.nat(6), { minLength: 20, maxLength: 20 });
    fc.assert(
        fc.property(fc.nat(), arrivals, fc.nat(8), (seed, delays, rollbackTicks) => {
            const punctual = start(seed);
            const late = start(seed, { rollbackTicks, keyframeTicks: 9 });
            for (let now = 0; now < 27; now++) {
                if (now < delays.length) punctual.schedule(new Mutate(2, now));
                delays.forEach(
                    (delay, tick) => tick + delay === now && late.setCommands(tick, [new Mutate(2, tick)]),
                );
                punctual.advance();
                late.advance();
                late.forget(now - 7);
            }
            expect(hex(save(late.world))).toBe(hex(save(punctual.world)));
            for (let tick = late.start; tick <= 27; tick++)
                expect(late.checksumAt(tick)).toBe(punctual.checksumAt(tick));
            expect(late.start).toBeGreaterThan(10);
            expect(late.desyncTick).toBeNull();
        }),
        { seed: 3, numRuns: 20 },
    );
});

test('commands equal to the predicted ones cause no rollback', () => {
    const { timeline, ran, heal } = counter();
    timeline.schedule(heal(5));
    timeline.advance(3);
    timeline.setCommands(0, [heal(5)]);
    timeline.advance();
    expect(ran).toEqual([0, 1, 2, 3]);
});

test('a command is copied when it is scheduled, and one scheduled inside a tick runs on the next', () => {
    const { world, heal, hp } = counter();
    const seen: unknown[] = [];
    const timeline: Timeline = new Timeline(world, (tick) => {
        seen.push([hp(), timeline.isResimulating]);
        if (tick === 0 && !timeline.isResimulating) timeline.schedule(heal(100));
    });
    const command = heal(5);
    timeline.schedule(command);
    command.amount = 9;
    timeline.advance(2);
    timeline.rollback(1);
    expect(seen.join(' ')).toBe('15,false 115,false 15,true 115,true');
});

test('truncating starts a new course from the present tick', () => {
    const { timeline, heal, hp } = counter(-1, { keyframeTicks: 2 });
    timeline.schedule(heal(100), 5);
    timeline.advance(10);
    timeline.seek(4);
    timeline.truncate();
    expect([timeline.end, timeline.checksumAt(5)]).toEqual([4, undefined]);
    timeline.advance(6);
    timeline.seek(9);
    expect([hp(), timeline.desyncTick]).toEqual([19, null]);
});

test('a load from outside starts the recording afresh', () => {
    const { world, timeline, heal, hp } = counter();
    const bytes = save(world);
    timeline.advance(5);
    load(world, bytes);
    timeline.schedule(heal(100));
    timeline.advance(2);
    timeline.rollback(2);
    expect([timeline.start, timeline.tick, hp(), timeline.desyncTick]).toEqual([5, 7, 112, null]);
});

test('a tick that throws is run again from a clean state', () => {
    const { world, step, hp } = counter();
    let failures = 1;
    const timeline = new Timeline(world, (tick) => {
        step(tick);
        if (tick === 2 && failures-- > 0) throw new Error('once');
    });
    expect(() => timeline.advance(5)).toThrow('once');
    timeline.advance(3);
    expect([timeline.tick, hp()]).toEqual([5, 15]);
});

test('a replay file plays back in a new world, from any tick of the recording', () => {
    const { timeline, saves } = record(30, { keyframeTicks: 10 });
    timeline.forget(12);
    const { world, step } = newGame(99, 8);
    const { timeline: playback } = loadReplay(world, saveReplay(timeline), step);
    expect([playback.start, playback.tick, playback.end]).toEqual([10, 10, 30]);
    playback.advance(20);
    expect(hex(save(world))).toBe(hex(saves[30]));
    playback.seek(15);
    expect(hex(save(world))).toBe(hex(saves[15]));
    expect(playback.desyncTick).toBeNull();
    expect(saveReplay(playback)).toEqual(saveReplay(timeline));
});

test('playing back on a game that behaves otherwise reports the first tick that is off', () => {
    const recorded = counter();
    recorded.timeline.advance(20);
    const changed = counter(11);
    const { timeline: playback } = loadReplay(changed.world, saveReplay(recorded.timeline), changed.step);
    playback.seek(playback.end);
    expect(playback.desyncTick).toBe(12);
});

test('the first tick, entity and field at which two runs part are named', () => {
    const [a, b, c] = [counter(), counter(11), counter()].map(
        ({ timeline }) => (timeline.advance(20), timeline),
    );
    expect(findDivergence(a, c)).toBeNull();
    expect(findDivergence(a, b)).toEqual({
        tick: 12,
        eid: 1,
        part: 'Health',
        field: 'hp',
        a: 22,
        b: 23,
        message: 'At tick 12, entity 1: Health.hp is 22 in the first world and 23 in the second',
    });
});

test('misuse is refused', () => {
    const { world, timeline, heal, step } = counter(-1, { startTick: 100 });
    timeline.advance(3);
    expect(refusal(() => timeline.seek(104))).toMatch(/TICK_OUT_OF_RANGE.*from 100 to 103/);
    expect(refusal(() => timeline.rollback(4))).toMatch(/TICK_OUT_OF_RANGE/);
    expect(refusal(() => timeline.schedule(heal(1), 99))).toMatch(/TICK_OUT_OF_RANGE/);
    expect(refusal(() => timeline.schedule({ execute() {} }))).toMatch(/BAD_ARGUMENT.*extends Command/);
    expect(refusal(() => timeline.schedule(new (class extends Heal {})()))).toMatch(/no stable name/);
    expect(refusal(() => new Timeline(world, step, { keyframeTicks: 0 }))).toMatch(/keyframeTicks/);
    expect(refusal(() => loadReplay(world, save(world), step))).toMatch(/NOT_A_SAVE.*use load\(\)/);
    const nested: Timeline = new Timeline(world, () => nested.seek(0));
    expect(refusal(() => nested.advance())).toMatch(/REENTRANT_COMMAND/);
});

test('what a tick schedules is recorded once, however often that tick runs', () => {
    const game = () => {
        const { world, heal, hp } = counter();
        const host = { world, hp, timeline: null! as Timeline, step: () => host.timeline.schedule(heal(1)) };
        return host;
    };
    const live = game();
    const timeline = (live.timeline = new Timeline(live.world, live.step));
    timeline.advance(6);
    const [hp, file] = [live.hp(), saveReplay(timeline)];
    for (const again of [
        () => timeline.rollback(4),
        () => (timeline.seek(1), timeline.seek(6)),
        () => (timeline.seek(0), timeline.advance(6)),
    ]) {
        again();
        expect([live.hp(), hex(saveReplay(timeline))]).toEqual([hp, hex(file)]);
    }
    const viewer = game();
    viewer.timeline = loadReplay(viewer.world, file, viewer.step).timeline;
    viewer.timeline.advance(6);
    expect(hex(saveReplay(viewer.timeline))).toBe(hex(file));
});

test('a tick that threw and runs again schedules its commands once', () => {
    const { world, heal } = counter();
    let failures = 1;
    const timeline: Timeline = new Timeline(world, () => {
        timeline.schedule(heal(1));
        if (failures-- > 0) throw new Error('once');
    });
    timeline.schedule(heal(7), 1);
    expect(() => timeline.advance()).toThrow('once');
    timeline.advance();
    expect(timeline.commandsAt(1).map((command) => (command as Heal).amount)).toEqual([7, 1]);
});

test.each(['advance', 'rollback'])(
    'a step that throws while %s runs past ticks again leaves the present where it was',
    (call) => {
        const world = new ecs.World();
        let failAt = -1;
        const timeline = new Timeline(world, (tick) => {
            world.getSingleton(Health).hp++;
            if (tick === failAt) throw new Error('once');
        });
        timeline.advance(10);
        timeline.setCommands(2, [new Mutate(0)]);
        failAt = 5;
        expect(() => (call === 'advance' ? timeline.advance() : timeline.rollback(8))).toThrow('once');
        failAt = -1;
        timeline.advance();
        expect([timeline.tick, world.getSingleton(Health).hp]).toEqual([11, 21]);
    },
);

@named('Scribble')
class Scribble extends Command {
    execute(world: ecs.World) {
        world.getSingleton(Bag).title = 5 as never;
    }
}

test.each<TimelineOptions>([{ keyframeTicks: 3 }, { rollbackTicks: 4 }])(
    'a tick whose checksum throws leaves no snapshot behind (%j)',
    (options) => {
        const world = new ecs.World();
        const timeline = new Timeline(world, () => world.getSingleton(Health).hp++, options);
        timeline.schedule(new Scribble(), 2);
        expect(() => timeline.advance(3)).toThrow(/INVALID_VALUE/);
        timeline.setCommands(2, []);
        timeline.advance(3);
        const sum = checksum(world);
        timeline.rollback(2);
        expect([checksum(world), timeline.desyncTick]).toEqual([sum, null]);
    },
);
