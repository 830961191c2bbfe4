import { Label, Node, Prefab } from 'cc';
import { ecs } from '../creator-ecs/ecs';
import { NodeView } from '../creator-ecs/ecs-cocos';
import { nodes } from '../creator-ecs/ecs-nodes';
import { Hud, Look, Shape } from '../game/components';
import { Figure } from './Figure';

/** Gives a node to each thing that lacks one. Nothing takes it away: it returns to its pool with the entity's end. */
export class SpawnSystem extends ecs.ExecuteSystem {
    systemName = 'Spawn';

    constructor(
        private readonly prefabs: Record<Shape, Prefab>,
        private readonly field: Node,
    ) {
        super();
    }

    filter(): ecs.IMatcher {
        return ecs.allOf(Look).excludeOf(NodeView);
    }

    update(things: ecs.Entity[]): void {
        for (const thing of things) nodes.spawn(thing, this.prefabs[thing.get(Look).shape], this.field);
    }
}

export class DrawSystem extends ecs.ExecuteSystem {
    systemName = 'Draw';

    filter(): ecs.IMatcher {
        return ecs.allOf(Look, Figure);
    }

    update(things: ecs.Entity[]): void {
        for (const thing of things) {
            const look = thing.get(Look);
            thing.get(Figure).draw(look.radius, look.opacity);
        }
    }
}

export class LabelSystem extends ecs.ReactiveSystem {
    systemName = 'Labels';

    constructor(
        private readonly score: Label,
        private readonly message: Label,
    ) {
        super();
    }

    filter(): ecs.IMatcher {
        return ecs.allOf(Hud);
    }

    update(holders: ecs.Entity[]): void {
        const hud = holders[0].get(Hud);
        this.score.string = hud.score;
        this.message.string = hud.message;
    }
}
