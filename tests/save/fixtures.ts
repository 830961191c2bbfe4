import { ecs } from 'creator-ecs';
import { forEachChunk, registerPacked, spawnMany } from 'creator-ecs/packed';
import { Command } from 'creator-ecs/save';
import { field, fieldsOf, named, toPlain } from 'creator-ecs/schema';

// A game that uses every kind of state and of system, and in which nearly every step depends on an order.

export class Vec {
    x = 0;
    y = 0;
    length(): number {
        return Math.hypot(this.x, this.y);
    }
}

export enum Team {
    Red = 1,
    Blue = 5,
}

@named('Item')
export class Item {
    @field.string name = 'stick';
    @field.entity owner: ecs.EntityRef | null = null;
}

@ecs.register('Position')
export class Position extends ecs.Comp {
    @field.f32 x = 0;
    @field.f64 y = 0;
    reset() {
        this.x = this.y = 0;
    }
}

@ecs.register('Health')
export class Health extends ecs.Comp {
    @field.i32 hp = 10;
    @field.bool shielded = false;
    @field.enum(Team) team = Team.Red;
}

@ecs.register('Target')
export class Target extends ecs.Comp {
    @field.entity of: ecs.EntityRef | null = null;
    @field.vec2 aim = new Vec();
    reset() {
        this.of = null;
        this.aim = new Vec();
    }
}

@ecs.register('Bag')
export class Bag extends ecs.Comp {
    @field.string title = '';
    @field.array(field.instance(Item)) items: Item[] = [];
    @field.map(field.f64) counts = new Map<string, number>();
    @field.json extra: unknown = null;
    @field.object(Item) hand = new Item();
    @field.componentType likes: ecs.ComponentType | null = null;
}

@registerPacked('Spark')
export class Spark extends ecs.Comp {
    @field.f32 heat = 1;
    @field.u8 age = 0;
    @field.bool lit = true;
}

@ecs.register('Hit')
export class Hit extends ecs.Comp {
    @field.i16 amount = 0;
}

@ecs.register('Score')
export class Score extends ecs.Comp {
    @field.f64 points = 0;
}

@ecs.register('Marker')
export class Marker extends ecs.Comp {}

@ecs.registerTag('Is')
export class Is {
    static Frozen = 0;
    static Burning = 0;
}

@named('Hero')
export class Hero extends ecs.Entity {
    @field.u32 level = 1;
    reset() {
        this.level = 1;
    }
}

/** Every choice draws on this, and every notification stirs it, so any slip changes all that follows. */
@named('Dice')
export class Dice {
    @field.u32 state = 1;
    roll(sides: number): number {
        this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
        return (this.state >>> 8) % sides;
    }
    stir(value: number): void {
        this.state = (Math.imul(this.state, 31) + value) >>> 0;
    }
}

const TYPES: ecs.ComponentType[] = [Position, Health, Target, Bag, Spark, Marker, Is.Frozen, Is.Burning];
const NUMBERS = [0, -0, 0.1, NaN, Infinity, -1e300, 7, 2 ** 40];

/** Makes one random change. */
function mutate(world: ecs.World): void {
    const dice = world.resource(Dice);
    const pick = <T>(list: T[]): T => list[dice.roll(list.length || 1)];
    const all = world.listEntities().filter((entity) => !entity.has(Score));
    const entity = pick(all);
    const action = entity === undefined ? dice.roll(4) : dice.roll(all.length > 40 ? 20 : 16);
    if (action === 0) world.createEntityWithComps(pick(TYPES), pick(TYPES), Position);
    else if (action === 1) world.createEntity(Hero).add(Health).ent.addComponents(pick(TYPES));
    else if (action === 2) spawnMany(world, 1 + dice.roll(3), [Spark]);
    else if (action === 3) world.createEntityWithComp(Hit).amount = dice.roll(9) - 4;
    else if (action <= 5) entity.add(pick(TYPES));
    else if (action === 6) entity.remove(pick(TYPES));
    else if (action === 7) entity.remove(pick(TYPES), false);
    else if (action === 8) Object.assign(entity.add(Position), { x: pick(NUMBERS), y: pick(NUMBERS) });
    else if (action === 9)
        Object.assign(entity.add(Health), { hp: dice.roll(999) - 9, team: Team.Blue, shielded: true });
    else if (action === 10) {
        const target = entity.add(Target);
        target.of = pick(all).ref();
        target.aim.x += dice.roll(5) / 3;
    } else if (action === 11) {
        const bag = entity.add(Bag);
        bag.items.push(Object.assign(new Item(), { name: '剑' + dice.roll(9), owner: pick(all).ref() }));
        bag.counts.set(pick(['b', '2', 'a']), pick(NUMBERS));
        bag.hand.owner = entity.ref();
        Object.assign(bag, { title: 't' + dice.roll(3), likes: pick(TYPES), extra: { n: [pick(NUMBERS)] } });
    } else if (action === 12) {
        if (entity instanceof Hero) entity.level++;
        world.getSingleton(Score).points += 1.5;
    } else entity.destroy();
}

@named('Mutate')
export class Mutate extends Command {
    @field.u8 count = 1;
    @field.u32 salt = 0;
    constructor(count = 1, salt = 0) {
        super();
        this.count = count;
        this.salt = salt;
    }
    execute(world: ecs.World): void {
        world.resource(Dice).stir(this.salt);
        for (let i = 0; i < this.count; i++) mutate(world);
    }
}

export const MATCHERS = [
    ecs.allOf(Position),
    ecs.allOf(Health).excludeOf(Is.Frozen),
    ecs.anyOf(Target, Bag).notAllOf(Position, Health),
    ecs.excludeOf(Spark, Marker),
    ecs.onlyOf(Spark),
];

/** Adds the systems. `log` gets every batch that any of them is given. */
export function addSystems(world: ecs.World, log: string[] = []): ecs.RootSystem {
    const note = (what: string, entities: ecs.Entity[]): void => {
        log.push(
            `${what} ${entities.map((e) => e.eid + (e instanceof Hero ? 'H' : '') + (e.isAlive ? '' : '†'))}`,
        );
        for (const entity of entities) world.resource(Dice).stir(entity.eid);
    };
    // Systems that rest for some frames have notifications pending whenever the world is saved.
    const every = (frames: number) => () => world.frame % frames === 0;
    class Chaos extends ecs.ExecuteSystem {
        filter = () => ecs.allOf(Position);
        update(entities: ecs.Entity[]) {
            note('all', entities);
        }
    }
    class Changed extends ecs.ReactiveSystem {
        filter = () => MATCHERS[0];
        update(entities: ecs.Entity[]) {
            note('changed', entities);
        }
    }
    class Entering extends ecs.RExecuteSystem {
        filter = () => MATCHERS[2];
        entityEnter = (entities: ecs.Entity[]) => note('entered', entities);
        update = (entities: ecs.Entity[]) => note('seen', entities);
    }
    class Block extends ecs.ComblockSystem {
        filter = () => MATCHERS[1];
        entityEnter = (entities: ecs.Entity[]) => note('in', entities);
        entityRemove = (entities: ecs.Entity[]) => note('out', entities);
        firstUpdate = (entities: ecs.Entity[]) => note('first', entities);
    }
    class Listener extends ecs.EventSystem {
        filter = () => MATCHERS[3];
        event = () => ecs.allOf(Hit);
        eventCallback = (events: ecs.Entity[], entities: ecs.Entity[]) =>
            note('hit', events.concat(entities));
    }
    const sparks = world.createGroup(ecs.allOf(Spark));
    class Rules extends ecs.System {
        protected runSystems(dt: number, phase: ecs.Phase) {
            const dice = world.resource(Dice);
            forEachChunk(sparks, (chunk) => {
                const { heat } = chunk.columns(Spark);
                for (let r = 0; r < chunk.runsEnd; r += 2)
                    for (let i = chunk.runs[r]; i < chunk.runs[r + 1]; i++) heat[i] += dice.roll(10) / 7;
            });
            super.runSystems(dt, phase);
            for (let i = 0; i < 4; i++) mutate(world);
        }
    }
    for (const matcher of MATCHERS) world.createGroup(matcher);
    const rules = new Rules().add(new Chaos());
    for (const Kind of [Changed, Entering, Block, Listener])
        for (const frames of [1, 4]) rules.add(Object.assign(new Kind(), { canRun: every(frames) }));
    return new ecs.RootSystem(world).add(rules);
}

export function newGame(seed: number, frames = 0) {
    const world = new ecs.World();
    const log: string[] = [];
    const root = addSystems(world, log);
    world.resource(Dice).state = seed >>> 0;
    const run = (count: number): string[] => {
        log.length = 0;
        for (let i = 0; i < count; i++) root.execute(1);
        return log.slice();
    };
    run(frames);
    return { world, root, run, step: () => root.execute(1) };
}

/** What a world holds, read without the code under test. */
export function contents(world: ecs.World): unknown {
    const data = (Class: any, object: unknown) =>
        fieldsOf(Class).length > 0
            ? toPlain(Class, object, { writeEntity: (ref) => [ref.eid, ref.world === world] })
            : {};
    return world.listEntities().map((entity) => ({
        id: entity.eid,
        own: data(entity.constructor, entity),
        parts: world.listTypes(entity).map(({ name, ctor }) => {
            const component = ctor && (entity.get(ctor) as ecs.Comp);
            return [name, ctor && data(ctor, component), !component || component.ent === entity];
        }),
    }));
}

export function orders(world: ecs.World): number[][] {
    return MATCHERS.map((matcher) => world.query(matcher).map((entity) => entity.eid));
}

/** The code of the `EcsError` that `action` throws, and its message. */
export function refusal(action: () => unknown): string {
    try {
        action();
    } catch (error) {
        if (error instanceof ecs.EcsError) return error.message;
        throw error;
    }
    return 'accepted';
}

/** Jest compares strings far more quickly than it does typed arrays. */
export function hex(data: Uint8Array | string): string {
    return typeof data === 'string' ? data : Buffer.from(data).toString('hex');
}
