// The game that the golden saves were made from. Like them, it must not change.
import { ecs } from 'creator-ecs';
import {
    askerOf,
    defineMachine,
    defineQueue,
    FixedStep,
    handlerOf,
    Interpolated,
    Interval,
    KeepPrevious,
    Prefabs,
    Random,
    readerOf,
    resolve,
    setParent,
    TimeGroup,
    Timer,
    writerOf,
} from 'creator-ecs/gameplay';
import { field, named } from 'creator-ecs/schema';
import { newGame, Run } from '../support';

@ecs.register('Place')
export class Place extends Interpolated {}

@ecs.register('Gun')
export class Gun extends ecs.Comp {
    @field.object(Timer) reload = new Timer(2.5, true);
    @field.object(Timer) warmUp = new Timer(1);
    @field.object(Timer) spare = new Timer();
}

@named('Damage')
export class Damage {
    @field.i32 amount = 0;
}

@named('Outcome')
export class Outcome {
    @field.bool killed = false;
}

@named('Lore')
export class Lore {
    @field.string title = '';
}

export const Guard = defineMachine('Guard', {
    initial: 'Patrol',
    states: {
        Patrol: { initial: 'Walk' },
        Walk: { parent: 'Patrol', after: { seconds: 5, to: 'Rest' } },
        Rest: { parent: 'Patrol' },
        Stunned: {},
    },
});

const Sparks = defineQueue(
    'Sparks',
    { x: field.f32, kind: field.u8 },
    { capacity: 2, overflow: 'dropOldest' },
);

export const prefabs = new Prefabs().define('Tank', {
    components: { Place: true, Gun: true, Guard: true },
    shared: { Lore: { title: 'A tank' } },
});

/** The systems and readers, with no entities. */
export function createGame() {
    const { world, root } = newGame();
    const random = resolve(world, Random);
    const log: string[] = [];
    const drive = (dt: number) =>
        world.createGroup(ecs.allOf(Gun)).forEach((tank) => {
            tank.get(Place).x += random.int(1, 100);
            tank.get(Gun).warmUp.advance(dt);
            if (tank.get(Gun).reload.advance(dt)) log.push(`shot at ${tick.clock.tick}`);
        });
    const play = new TimeGroup('play').add(new Run(drive)).add(Guard.createSystem());
    const tick = new FixedStep('tick', { step: 1 }).add(new KeepPrevious(Place)).add(play);
    const waves = new Interval('waves', 4).add(new Run(() => log.push(`wave at ${tick.clock.tick}`)));
    root.add(tick).add(waves);
    return {
        world,
        root,
        random,
        log,
        play,
        tick,
        sparks: resolve(world, Sparks),
        writer: resolve(world, writerOf(Damage)),
        handler: resolve(world, handlerOf(Damage)),
        listener: resolve(world, readerOf(Damage, 'Listener')),
        asker: resolve(world, askerOf(Damage, Outcome, 'Sword')),
    };
}

/** Plays up to the moment of the golden saves, which has something of every kind of state under way. */
export function playOpening() {
    const game = createGame();
    const { world, sparks, asker, handler } = game;
    game.random.seed(2024);
    const tank = prefabs.spawn(world, 'Tank');
    const [barrel, turret, flag, foe] = [2, 3, 4, 5].map(() => world.createEntity());
    setParent(flag, tank);
    setParent(turret, tank);
    setParent(barrel, turret);
    game.root.execute(3.25);
    Guard.push(tank, 'Stunned');
    game.play.clock.timeScale = 2;
    game.play.clock.paused = true;

    asker.ask(foe, tank).amount = 9;
    handler.next();
    handler.answer(Outcome).killed = true;
    foe.destroy();
    asker.ask(flag, turret).amount = 1;
    game.writer.addTo(tank).amount += 2;
    for (const x of [0.5, 1.5, 2.5]) {
        const at = sparks.push();
        sparks.columns.x[at] = x;
        sparks.columns.kind[at] = x * 2;
    }
    return game;
}
