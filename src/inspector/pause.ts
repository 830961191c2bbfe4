import type { RootSystem, SystemInfo, World } from '../core/index';

/**
 * Holds a world still. Each root's `execute` is covered by an own property for as long as the pause lasts.
 * Switching the roots off instead would let frames go by, and with them events and timers.
 */
export class Pause {
    /** How many steps have been asked for. */
    steps = 0;
    /** While this is above zero, calls go through. */
    private open = 0;
    private readonly undo = new Map<SystemInfo, () => void>();
    private readonly unobserve: () => void;

    constructor(world: World) {
        for (const root of world.listRoots()) this.hold(root);
        this.unobserve = world.observe({
            systemAttached: (system) => {
                while (system.parent) system = system.parent;
                this.hold(system);
            },
        });
    }

    /** Runs `action` with the roots let go. */
    lift<T>(action: () => T): T {
        this.open++;
        try {
            return action();
        } finally {
            this.open--;
        }
    }

    end(): void {
        this.open = Infinity;
        this.unobserve();
        this.undo.forEach((undo) => undo());
    }

    private hold(info: SystemInfo): void {
        if (this.undo.has(info)) return;
        const root = info.system as RootSystem;
        const wasOwn = Object.prototype.hasOwnProperty.call(root, 'execute');
        const execute = root.execute;
        const start = this.steps;
        // A game may run one frame as several calls, one for each phase. A step lets one of each through.
        const taken = new Map<number | undefined, number>();
        const held = (root.execute = (dt, phases) => {
            if (this.open === 0) {
                const done = taken.get(phases) || start;
                if (done >= this.steps) return;
                taken.set(phases, done + 1);
            }
            this.lift(() => execute.call(root, dt, phases));
        });
        this.undo.set(info, () => {
            if (root.execute !== held) return;
            if (wasOwn) root.execute = execute;
            else delete (root as Partial<RootSystem>).execute;
        });
    }
}
