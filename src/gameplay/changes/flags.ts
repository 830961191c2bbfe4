import { allOf, ExecuteSystem, typeOf } from '../../core/index';
import type { ComponentType, Entity, IMatcher, World } from '../../core/index';
import { badArgument, checkWorld } from '../checks';

/**
 * Gives an entity the tag `flag` whenever its component of this type is marked changed. Whoever handles the
 * change removes the tag. Returns a function that stops it.
 */
export function flagChanges(world: World, type: ComponentType, flag: number): () => void {
    if (typeOf(flag, 'flagChanges').ctor !== null)
        throw badArgument('flagChanges', 'the flag', flag, 'Pass a tag');
    return checkWorld(world, 'flagChanges')
        .createGroup(allOf(type))
        .onChange((entity) => entity.isAlive && entity.addTag(flag));
}

/** A system that removes a tag or component from every entity. In `Phase.Cleanup`, it makes that last one frame. */
export class RemoveAll extends ExecuteSystem {
    private readonly type: ComponentType;

    constructor(type: ComponentType) {
        super();
        this.type = type;
        this.systemName = `RemoveAll(${typeOf(type, 'new RemoveAll').name})`;
    }

    filter(): IMatcher {
        return allOf(this.type);
    }

    update(entities: Entity[]): void {
        for (let i = 0; i < entities.length; i++) if (entities[i].isAlive) entities[i].remove(this.type);
    }
}
