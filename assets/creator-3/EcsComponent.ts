import { _decorator, Component, Node } from 'cc';
import { ecs } from './ecs';
import { InspectorValues } from './ecs-cocos';
import { nodes } from './ecs-nodes';
import { EcsRoot } from './EcsRoot';

const { ccclass, property } = _decorator;

/**
 * The base of a Creator component that is also an ECS component, so that designers set its values in the editor.
 * Mark a subclass with `@ecs.register(name, false)`. It joins its node's entity before `onLoad`; a node that has
 * none gets one.
 */
@ccclass('EcsComponent')
export class EcsComponent extends Component {
    @property({
        tooltip:
            'Destroys this node when its entity is destroyed. A node from nodes.spawn goes back to its pool instead.',
    })
    destroyNode = false;

    /** The entity of this component's node, or null once that has been destroyed. */
    ent: ecs.Entity = null!;
    canRecycle = false;
    readonly isEcsComponent = true;

    private inspectorValues: InspectorValues | null = null;

    /** Runs when the component leaves its entity, and restores the values that were set in the editor. */
    reset(): void {
        if (this.inspectorValues) this.inspectorValues.restore();
    }

    /** Joins the node's entity, in the world of the nearest `EcsRoot`. Call it to get a new entity after `ecs.clear()`. */
    joinEntity(): void {
        let root: EcsRoot | null = null;
        for (let node: Node | null = this.node; node && !root; node = node.parent)
            root = node.getComponent(EcsRoot);
        nodes.join(this, this.node, root ? root.world : ecs.defaultWorld);
    }

    /** The bridge calls this. */
    onBeforeAttach(): void {
        if (!this.inspectorValues) this.inspectorValues = new InspectorValues(this, EcsComponent);
    }

    /** The engine calls this before any `onLoad`, which leaves `onLoad` free for subclasses. */
    protected __preload(): void {
        this.joinEntity();
    }

    /** An override should call `super.onDestroy()`, or else a component destroyed on its own stays on the entity. */
    protected onDestroy(): void {
        nodes.leave(this, this.node);
    }
}
