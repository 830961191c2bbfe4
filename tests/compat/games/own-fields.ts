// Systems written before `world` existed, with members of their own under the library's names. Strict off only.
import { ecs } from 'creator-ecs';

@ecs.register('Body')
class Body extends ecs.Comp {
    y = 10;
    reset() {
        this.y = 10;
    }
}

class PhysicsWorld {
    gravity = 2;
}

class FallSystem extends ecs.ComblockSystem {
    world: PhysicsWorld = null;
    group: ecs.Group = null;

    init() {
        this.world = new PhysicsWorld();
        this.group = ecs.createGroup(ecs.allOf());
    }
    filter() {
        return ecs.allOf(Body);
    }
    update(entities: ecs.Entity[]) {
        for (const entity of entities) entity.get(Body).y -= this.world.gravity * this.group.count;
    }
}

class LayerSystem extends ecs.ExecuteSystem {
    group = 'default';
    seen: string[] = [];

    constructor(public world: { name: string }) {
        super();
    }
    filter() {
        return ecs.allOf(Body);
    }
    update(entities: ecs.Entity[]) {
        this.seen.push(`${this.world.name}/${this.group}/${entities.length}`);
    }
}

export function play() {
    const layers = new LayerSystem({ name: 'moon' });
    const root = new ecs.RootSystem().add(new FallSystem()).add(layers);
    const body = ecs.createEntityWithComp(Body);
    ecs.createEntity();
    root.init();
    root.execute(1);
    return [body.y, ...layers.seen];
}
