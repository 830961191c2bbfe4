import { Component, instantiate, isValid, Node, Prefab } from 'cc';
import { NodeBridge } from './ecs-cocos';

/** Ties entities to nodes: `spawn`, `link`, `nodeOf` and `entityOf`. */
export const nodes = new NodeBridge<Node, Prefab | Node>({
    isNode: (value) => value instanceof Node,
    isValid: (object) => isValid(object, true),
    instantiate: (prefab) => instantiate(prefab) as Node,
    componentsOf: (node) => node.getComponents(Component),
    onDestroy(node, callback) {
        node.on(Node.EventType.NODE_DESTROYED, callback);
        return () => node.off(Node.EventType.NODE_DESTROYED, callback);
    },
});
