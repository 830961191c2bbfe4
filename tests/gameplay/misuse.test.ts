import { ecs } from 'creator-ecs';
import * as gameplay from 'creator-ecs/gameplay';
import {
    askerOf,
    clockOf,
    FixedStep,
    Interval,
    handlerOf,
    Prefabs,
    Random,
    readerOf,
    resolve,
    TimeGroup,
    Timer,
    writerOf,
} from 'creator-ecs/gameplay';
import { load, save } from 'creator-ecs/save';
import { field, named } from 'creator-ecs/schema';
import { newGame, Run } from './support';

@ecs.register('Homing')
class Homing extends ecs.Comp {
    @field.entity target: ecs.EntityRef | null = null;
    @field.array(field.entity) later: ecs.EntityRef[] = [];
}
@named('Push')
class Push {
    @field.f64 force = 0;
    @field.array(field.f64) path: number[] = [];
    forgotten = 0;
}
@named('Done')
class Done {}

afterEach(() => jest.restoreAllMocks());

describe('a script whose types were never checked', () => {
    const untyped: any = gameplay;
    const group = () => new ecs.World().createGroup(ecs.allOf(Homing));
    const states = { A: {} };

    test.each<[string, () => unknown]>([
        ['"exclude"', () => untyped.defineAspect('A', { exclude: [Homing] })],
        ['as the definition of "A"', () => untyped.defineAspect('A')],
        ['an array as A.excluded', () => untyped.defineAspect('A', { excluded: Homing })],
        ['an array as A.with', () => untyped.defineAspect('A', { with: 0 })],
        ['a name', () => untyped.defineFeature({ name: 'A' })],
        ['"import"', () => untyped.defineFeature('A', { import: [] })],
        ...['imports', 'before', 'after', 'components', 'services'].map((key): [string, () => unknown] => [
            `an array as A.${key}`,
            () => untyped.defineFeature('A', { [key]: 'B' }),
        ]),
        ['got 0.1', () => new untyped.FixedStep('a', 0.1)],
        ['"dt"', () => new untyped.FixedStep('a', { dt: 0.1 })],
        [
            '"isStatic"',
            () => new untyped.SpatialGrid(group(), { cellSize: 1, position: Object, isStatic: true }),
        ],
        ['pairs()', () => new untyped.SpatialGrid(group(), { cellSize: 1, position: Object }).pairs(1)],
        [
            '"save"',
            () => untyped.defineQueue('Q', { x: field.f32 }, { capacity: 1, overflow: 'throw', save: false }),
        ],
        ['"onEnter"', () => untyped.defineMachine('M', { initial: 'A', states: { A: { onEnter: Object } } })],
        ['"on"', () => untyped.defineMachine('M', { initial: 'A', states, on: {} })],
        ['the aspect', () => untyped.defineMachine('M', { aspect: ecs.allOf(Homing), initial: 'A', states })],
        ['Pass an entity', () => new Prefabs().shared(null, Done)],
        ['Pass a world', () => new untyped.Prefabs().spawn('A', new ecs.World())],
    ])('is told of its mistake: %s', (words, call) => {
        expect(call).toThrow('BAD_ARGUMENT');
        expect(call).toThrow(words);
    });

    test.each<any>([undefined, NaN, 'x'])('cannot spoil a timer or use up a random number with %s', (bad) => {
        const [timer, random] = [new Timer(1), new Random()];
        expect(() => timer.advance(bad)).toThrow('BAD_ARGUMENT');
        expect(() => random.range(0, bad)).toThrow('BAD_ARGUMENT');
        expect(() => random.range(bad, 1)).toThrow('BAD_ARGUMENT');
        expect(() => random.weighted([1, bad])).toThrow('BAD_ARGUMENT');
        expect(() => (random.state = [1, 2, 3, bad])).toThrow('BAD_ARGUMENT');
        expect(() => random.chance(bad)).toThrow('BAD_ARGUMENT');
        expect([timer.advance(1), random.float()]).toEqual([1, new Random().float()]);
    });

    test.each(['paused', 'timeScale', 'time', 'tick', 'alpha'] as const)(
        'cannot read %s of a misspelt clock',
        (member) => {
            const { world, root } = newGame();
            root.add(new TimeGroup('play'));
            expect(() => resolve(world, clockOf('paly'))[member]).toThrow('UNKNOWN_CLOCK');
        },
    );
});

describe.each([
    ['TimeGroup', () => new TimeGroup('play')],
    ['FixedStep', () => new FixedStep('play', { step: 1 })],
    ['Interval', () => new Interval('play', 1)],
])('a %s in a scene that follows a paused one', (_, create) => {
    function leavePaused() {
        const { world, root } = newGame();
        const group = create().add(new Run(() => {}));
        root.add(group).execute(1);
        group.clock.paused = true;
        group.clock.timeScale = 0;
        const saved = save(world);
        root.clear();
        world.clear();
        return { world, saved };
    }
    function runScene(world: ecs.World) {
        const times: number[] = [];
        new ecs.RootSystem(world).add(create().add(new Run((dt) => times.push(dt)))).execute(1);
        return times;
    }

    test('runs', () => expect(runScene(leavePaused().world)).toEqual([1]));

    test('keeps the pause of a save that was loaded for it', () => {
        const { world, saved } = leavePaused();
        load(world, saved);
        expect(resolve(world, clockOf('play')).tick).toBe(1);
        expect(runScene(world)).toEqual([]);
    });
});

test('an override names entities, by themselves or by reference', () => {
    const world = new ecs.World();
    const [first, second] = [world.createEntity(), world.createEntity()];
    const prefabs = new Prefabs().define('Shot', { components: { Homing: true } });
    const spawn = (values: Record<string, unknown>) =>
        prefabs.spawn(world, 'Shot', { Homing: values }).get(Homing);
    const { target, later } = spawn({ target: first, later: [second.ref(), first] });
    expect([target, ...later].map((ref) => ref.get().eid)).toEqual([first.eid, second.eid, first.eid]);
    expect(spawn({}).target).toBeNull();
    expect(() => spawn({ target: first.eid })).toThrow('Homing.target must be a reference to an entity');
});

test('a copy that fails sends nothing', () => {
    const world = new ecs.World();
    const reader = resolve(world, readerOf(Push, 'reader'));
    const writer = resolve(world, writerOf(Push));
    const broken = Object.defineProperty(new Push(), 'path', { get: () => JSON.parse('{') });
    expect(() => writer.sendCopy(broken)).toThrow();
    writer.send().force = 2;
    expect([reader.next().force, reader.next()]).toEqual([2, null]);
});

test.each(['save', 'sendCopy'])('debug mode names, once, what %s leaves out of a message', (copier) => {
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
    const { world, root } = newGame();
    resolve(world, readerOf(Push, 'reader'));
    root.initDebug();
    if (copier === 'sendCopy') resolve(world, writerOf(Push)).sendCopy(new Push());
    else {
        resolve(world, writerOf(Push)).send().forgotten = 1;
        save(world);
    }
    root.stopDebug();
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/Push.*forgotten/)]]);
});

test.each(['clear', 'load'])(
    'a request that its handler meets with a %s gets its own ticket back',
    (action) => {
        const world = new ecs.World();
        const handler = resolve(world, handlerOf(Push));
        const asker = resolve(world, askerOf(Push, Done, 'menu'));
        const saved = save(world);
        asker.ask();
        const ticket = asker.lastTicket;
        asker.ask();
        handler.next();
        if (action === 'clear') world.clear();
        else load(world, saved);
        handler.answer(Done);
        expect([asker.next(), asker.ticket]).toEqual([new Done(), ticket]);
    },
);
