// Only compiled, against the built declarations. Each `@ts-expect-error` is a mistake that the compiler must catch.
import { ecs } from 'creator-ecs';
import {
    Aspect,
    bind,
    defineAspect,
    defineMachine,
    defineQueue,
    EntityOf,
    EventBus,
    inject,
    MessageReader,
    MessageWriter,
    QueueOf,
    Random,
    readerOf,
    resolve,
    Token,
    writerOf,
} from 'creator-ecs/gameplay';
import { field } from 'creator-ecs/schema';

class Health extends ecs.Comp {
    value = 1;
}
class Damage {
    amount = 0;
}
abstract class Audio {
    abstract play(clip: string): void;
}
const Volume = new Token<number>('Volume');
const Living = defineAspect('Living', { required: { Health } });
const Sparks = defineQueue('Sparks', { x: field.f32 }, { capacity: 8, overflow: 'throw' });

export class Fitting {
    @inject(Volume) volume!: number;
    @inject(Volume) wider?: number | string;
    @inject(Audio) audio!: Audio;
    @inject(Random) private random!: Random;
    @inject(EventBus) protected bus!: EventBus;
    @inject(Living) living!: ecs.Group<EntityOf<typeof Living>>;
    @inject(Living) plain!: ecs.Group;
    @inject(Sparks) sparks!: QueueOf<typeof Sparks>;
    @inject(writerOf(Damage)) damage!: MessageWriter<Damage>;
}

export class Misfitting {
    // @ts-expect-error: a number is no string
    @inject(Volume) volume!: string;
    // @ts-expect-error: another class
    @inject(Random) audio!: Audio;
    // @ts-expect-error: a writer is no reader
    @inject(writerOf(Damage)) damage!: MessageReader<Damage>;
    // @ts-expect-error: another message
    @inject(readerOf(Health)) hits!: MessageReader<Damage>;
}

const Guard = defineMachine('Guard', {
    aspect: Living,
    initial: 'Walk',
    states: {
        Walk: { update: (guard, dt) => (guard.Health.value += dt), on: { hit: 'Rest' } },
        // @ts-expect-error: no such state
        Rest: { after: { seconds: 1, to: 'Wlak' } },
    },
});
const Lamp = defineMachine('Lamp', {
    initial: 'Off',
    states: { Off: { enter: (lamp) => lamp.eid }, On: {} },
});

export function play(world: ecs.World): void {
    const guard = resolve(world, Living).entity;
    Guard.go(guard, 'Rest');
    Lamp.go(world.createEntity(), 'On');
    bind(world, Health, 'value', (value) => value.toFixed());
    resolve(world, Sparks).columns.x[0] = 1;
    // @ts-expect-error: no such state
    Lamp.go(guard, 'Dim');
    // @ts-expect-error: it lacks the aspect
    Guard.go(guard as ecs.Entity, 'Rest');
    // @ts-expect-error: no such field
    bind(guard, Health, 'vaule', () => {});
    // @ts-expect-error: no such column
    resolve(world, Sparks).columns.y[0] = 1;
    // @ts-expect-error: only defineAspect makes one
    new Aspect();
}
