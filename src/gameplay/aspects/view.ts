import type { Entity, Group } from '../../core/index';
import { GroupList } from '../group-list';

/** The entities of one aspect in one world. */
export class AspectView<E extends Entity = Entity> {
    /** Their group, for `forEach` and observers. */
    readonly group: Group<E>;
    /** @internal */
    readonly $list: GroupList<E>;

    /** @internal */
    constructor(group: Group<E>) {
        this.group = group;
        this.$list = new GroupList(group);
    }

    /** How many there are. */
    get count(): number {
        return this.group.count;
    }

    /** The one that has matched longest, or null. */
    get first(): E | null {
        return this.group.entity || null;
    }

    /** All of them, in the group's order. The array is this view's own, and stays as it is until the next call. */
    list(): readonly E[] {
        return this.$list.update();
    }
}
