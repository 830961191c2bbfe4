import { NodeBridge } from './ecs-cocos';

const NODE_DESTROYED = 'creator-ecs-node-destroyed';

const announcing = new WeakSet<cc.Node>();

/**
 * Creator 2.4 has no event for a node's destruction, and a component's `onDestroy` is skipped on a node that was
 * never active. So this one node's own clean-up is made to emit an event first, as it does in Creator 3.
 */
function announceDestruction(node: cc.Node): void {
    if (announcing.has(node)) return;
    announcing.add(node);
    const internals = node as unknown as { _onPreDestroy(): unknown };
    const cleanUp = internals._onPreDestroy;
    internals._onPreDestroy = () => {
        node.emit(NODE_DESTROYED);
        return cleanUp.call(node);
    };
}

/** Ties entities to nodes: `spawn`, `link`, `nodeOf` and `entityOf`. */
export const nodes = new NodeBridge<cc.Node, cc.Prefab | cc.Node>({
    isNode: (value) => value instanceof cc.Node,
    isValid: (object) => cc.isValid(object, true),
    instantiate: (prefab) => cc.instantiate(prefab as cc.Prefab),
    componentsOf: (node) => node.getComponents(cc.Component),
    onDestroy(node, callback) {
        announceDestruction(node);
        node.on(NODE_DESTROYED, callback);
        return () => node.off(NODE_DESTROYED, callback);
    },
});
