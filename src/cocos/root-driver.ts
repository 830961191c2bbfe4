import { defaultWorld, Phase } from '../core/index';
import type { RootSystem, World } from '../core/index';
import { checkNode } from './engine';
import type { Engine, EngineNode } from './engine';
import { NodePools } from './node-pools';

const LATE_PHASES = Phase.PostUpdate | Phase.Cleanup;

/** What a {@link RootDriver} drives: an `ecs.RootSystem`. */
export interface DrivenRoot extends RootSystem {
    initDebug(): void;
    stopDebug(): void;
}

/** How many drivers each world has. */
const users = new WeakMap<World, number>();

/** Runs a root from a Creator component, and releases it with that component's node. `EcsRoot` is built on it. */
export class RootDriver<R extends DrivenRoot = DrivenRoot> {
    /** The root's world. */
    readonly world: World;
    private debugging = false;
    /** Null once released. */
    private unwatch: (() => void) | null;

    constructor(
        readonly root: R,
        node: EngineNode,
        engine: Engine,
    ) {
        checkNode(engine, node, 'EcsRoot');
        this.world = root.world;
        this.unwatch = engine.onDestroy(node, () => this.release());
        users.set(this.world, (users.get(this.world) || 0) + 1);
    }

    /** Runs `Phase.Update`, after switching debug mode on or off if `debug` has changed. */
    update(dt: number, debug: boolean): void {
        if (this.unwatch === null) return;
        if (debug !== this.debugging) {
            this.debugging = debug;
            if (debug) this.root.initDebug();
            else this.root.stopDebug();
        }
        this.root.execute(dt, Phase.Update);
    }

    /** Runs `Phase.PostUpdate` and `Phase.Cleanup`, if any system is in them. */
    lateUpdate(dt: number): void {
        if (this.unwatch !== null && this.root.hasPhase(LATE_PHASES)) this.root.execute(dt, LATE_PHASES);
    }

    /**
     * Clears the root and destroys the world's spare nodes. A world's last driver also ends the world: it clears
     * the default world, and disposes of any other. Every step runs even if an earlier one throws.
     */
    release(): void {
        if (this.unwatch === null) return;
        const world = this.world;
        const others = users.get(world)! - 1;
        users.set(world, others);
        this.unwatch();
        this.unwatch = null;
        try {
            this.root.clear();
        } finally {
            if (!world.isDisposed) releaseWorld(world, others === 0);
        }
    }
}

function releaseWorld(world: World, isLast: boolean): void {
    // First, so that the nodes of the entities below are destroyed and not pooled.
    world.resource(NodePools).trim();
    if (isLast && world === defaultWorld) world.clear();
    else if (isLast) world.dispose();
}
