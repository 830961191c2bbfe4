import { EcsError } from '../core/index';

/** What the binding uses of a node. `Node` has it all, in Creator 2.4 and 3.x alike. */
export interface EngineNode {
    name: string;
    active: boolean;
    parent: EngineNode | null;
    readonly children: readonly EngineNode[];
    angle: number;
    setPosition(x: number, y: number, z?: number): void;
    setScale(x: number, y: number, z?: number): void;
    setRotation(x: number, y: number, z: number, w: number): void;
    destroy(): unknown;
}

/** The calls that are spelt differently in each version of Creator. `N` is its node, and `P` its prefab. */
export interface Engine<N extends EngineNode = EngineNode, P extends object = object> {
    /** Whether a value is a node. */
    isNode(value: unknown): boolean;
    /** False from the moment `destroy()` is called on a node or an asset, not only from the frame's end. */
    isValid(object: object): boolean;
    /** A new node from a prefab, or a copy of a node. */
    instantiate(prefab: P): N;
    /** The components of one node. */
    componentsOf(node: N): object[];
    /** Calls `callback` when the node is really destroyed, before its children and components are. Returns a function that unsubscribes. */
    onDestroy(node: N, callback: () => void): () => void;
}

/** @internal */
export function checkNode(engine: Engine, node: EngineNode, call: string, role = 'node'): void {
    if (!engine.isNode(node)) {
        throw new EcsError(
            'BAD_NODE',
            `${call}(): the ${role} is ${node ? 'not a node' : node}. Pass a node, such as this.node; check that its property is set in the inspector.`,
        );
    }
    if (!engine.isValid(node)) {
        throw new EcsError('BAD_NODE', `${call}(): the ${role} has been destroyed. Pass a live node.`);
    }
}
