// The game of the golden files. It uses every part of each format, and must stay as it is.
import { ecs } from 'creator-ecs';
import { registerPacked } from 'creator-ecs/packed';
import { Command, migrate, Timeline } from 'creator-ecs/save';
import { field, named } from 'creator-ecs/schema';

@migrate((fields) => void (fields.gold *= 100))
@named('Ledger')
export class Ledger {
    @field.f64 gold = 0;
}

@named('Knight')
export class Knight extends ecs.Entity {
    @field.u8 rank = 0;
}

@ecs.registerTag('Stage')
export class Stage {
    static Asleep = 0;
    static Alarm = 0;
}

@migrate((fields) => void delete fields.obsolete)
@ecs.register('Everything')
export class Everything extends ecs.Comp {
    @field.i8 byte = 0;
    @field.f32 tiny = 0;
    @field.f64 exact = 0;
    @field.f64 odd = 0;
    @field.bool flag = false;
    @field.enum(['calm', 'wary']) mood = 'calm';
    @field.string text = '';
    @field.vec3 at = { x: 0, y: 0, z: 0 };
    @field.entity leader: ecs.EntityRef | null = null;
    @field.array(field.entity) friends: ecs.EntityRef[] = [];
    @field.componentType kind: ecs.ComponentType | null = null;
    @field.json notes: unknown = null;
    @field.map(field.u8) purse = new Map<string, number>();
    @field.instance() pet: object | null = null;
}

@registerPacked('Wave')
export class Wave extends ecs.Comp {
    @field.u32 height = 0;
}

@migrate((fields) => void (fields.gold *= 100))
@named('Pay')
class Pay extends Command {
    @field.f64 gold = 0;
    execute(world: ecs.World) {
        world.resource(Ledger).gold += this.gold;
    }
}

export function newStage() {
    const world = new ecs.World();
    const log: string[] = [];
    const note = (what: string) => (entities: ecs.Entity[]) =>
        log.push(
            `${what} ${entities.map((e) => e.eid + (e instanceof Knight ? 'K' : '') + (e.isAlive ? '' : '†'))}`,
        );
    class Block extends ecs.ComblockSystem {
        filter = () => ecs.anyOf(Everything, Stage.Alarm).excludeOf(Stage.Asleep);
        entityRemove = note('out');
        entityEnter = note('in');
        firstUpdate = note('first');
    }
    class Changed extends ecs.ReactiveSystem {
        systemName = 'Changed';
        filter = () => ecs.allOf(Wave);
        update(entities: ecs.Entity[]) {
            note('changed')(entities);
        }
    }
    class Listener extends ecs.EventSystem {
        filter = () => ecs.onlyOf(Stage.Asleep);
        event = () => ecs.allOf(Stage.Alarm);
        eventCallback = note('alarm');
    }
    return {
        world,
        log,
        root: new ecs.RootSystem(world).add(new Block()).add(new Changed()).add(new Listener()),
    };
}

/** Sets the stage, and records two ticks. After the second, every system has something pending. */
export function recordStage(): Timeline {
    const { world, root } = newStage();
    world.createEntity(Knight).add(Everything);
    world.createEntity(Knight).add(Everything);
    world.createEntityWithComp(Everything).byte = 5;
    for (let id = 4; id <= 24; id++) world.createEntityWithComp(Wave).height = 70000 + id;
    const timeline = new Timeline(world, (tick) => stepStage(root, tick), { startTick: 10 });
    timeline.schedule(Object.assign(new Pay(), { gold: 2 ** 40 }), 11);
    timeline.advance(2);
    return timeline;
}

export function stepStage(root: ecs.RootSystem, tick: number): void {
    root.execute();
    if (tick !== 11) return;
    const world = root.world;
    const [doomed, knight, squire] = [1, 2, 3].map((id) => world.getEntityByEid<Knight>(id)!);
    knight.rank = 3;
    world.addSingleton(knight.get(Everything));
    Object.assign(knight.get(Everything), {
        byte: -7,
        tiny: 0.5,
        exact: 0.1,
        odd: -0,
        flag: true,
        mood: 'wary',
        text: '骑士 🐎 \ud83d',
        at: { x: 1, y: NaN, z: -Infinity },
        leader: squire.ref(),
        friends: [squire.ref(), doomed.ref()],
        kind: Stage.Asleep,
        notes: { deep: [1, null, Infinity] },
        purse: new Map([['7', 1]]),
        pet: Object.assign(new Ledger(), { gold: 9 }),
    });
    world.createEntityWithComp(Stage.Alarm);
    doomed.destroy();
    squire.remove(Everything, false);
    world.getEntityByEid(9)!.markChanged(Wave);
}
