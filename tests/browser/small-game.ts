// The game in the test page. Its frames run only when a test calls `run`.
import { ecs } from 'creator-ecs';
import { defineFeature, Features, Prefabs } from 'creator-ecs/gameplay';
import { openInspector } from 'creator-ecs/inspector';
import { registerPacked, spawnMany } from 'creator-ecs/packed';
import { field, named } from 'creator-ecs/schema';

@registerPacked('Position')
class Position {
    @field.f32 x = 0;
}

@ecs.register('Hero')
class Hero extends ecs.Comp {
    @field.u8 level = 1;
    @field.bool brave = false;
    @field.enum(['calm', 'angry']) mood = 'calm';
    @field.entity foe: ecs.EntityRef = null;
    @field.array(field.u8) bag = [1, 2];
    name = 'Ada';

    reset() {
        Object.assign(this, new Hero());
    }
}

@ecs.register('View', false)
class View extends ecs.Comp {}

@ecs.registerTag()
class Tag {
    static Frozen = 0;
}

@named('Waves')
class Waves {
    @field.u8 left = 3;
}

class Move extends ecs.ExecuteSystem {
    systemName = 'Move';
    filter = () => ecs.allOf(Position).excludeOf(Tag.Frozen);
    update = (entities: ecs.Entity[]) => entities.forEach((entity) => entity.get(Position).x++);
}

const root = new ecs.RootSystem().add(
    Object.assign(new ecs.System().add(new Move()), { systemName: 'Physics' }),
);
const hero = ecs.createEntityWithComps<any>(Position, Hero);
const foe = ecs.createEntityWithComps<any>(Position, Tag.Frozen);
hero.Hero.foe = foe.ref();

function run(frames = 1) {
    while (frames-- > 0) root.debugExecute(1 / 60);
}

/** Makes a world in which `text` is every name and value. */
function worldCalled(text: string) {
    class Named extends ecs.Comp {
        [text] = text;
        nested = { [text]: [text] };
    }
    ecs.register(text)(Named);
    const world = new ecs.World({ name: text });
    class State {
        [text] = text;
    }
    named(`${text} state`)(State);
    world.resource(State);
    const faulty = Object.assign(new Move(), { systemName: text, filter: () => ecs.allOf(Named) });
    faulty.update = () => JSON.parse(text);
    const other = new ecs.RootSystem(world).add(faulty);
    other.initDebug();
    world.createEntityWithComps(Named);
    try {
        other.debugExecute();
    } catch {
        // It leaves a warning that holds the text.
    }
    return world;
}

/** Adds a feature that lists these types, and has one system. */
function addFeature(name: string, ...types: string[]) {
    const components = types.map((type) => ({ Position, Hero, Frozen: Tag.Frozen })[type]!);
    root.add(new Features(defineFeature(name, { components, systems: (group) => group.add(new Move()) })));
}

Object.assign(window, {
    addFeature,
    Prefabs,
    Waves,
    lib: ecs,
    openInspector,
    spawnMany,
    Position,
    View,
    root,
    hero,
    foe,
    run,
    worldCalled,
});
