import { Comp, register } from '../../core/index';
import { field } from '../../schema/index';

/** Says which prefab an entity came from. It is how shared data is found again after a load. */
@register('ecs.Prefab')
export class Prefab extends Comp {
    /** The prefab's name. */
    @field.string name = '';

    reset(): void {
        this.name = '';
    }
}
