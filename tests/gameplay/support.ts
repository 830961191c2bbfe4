import { ecs } from 'creator-ecs';

/** A system that runs a function, for tests that need no filter. */
export class Run extends ecs.CustomSystem {
    constructor(
        private readonly action: (dt: number) => unknown,
        name?: string,
    ) {
        super();
        this.systemName = name;
    }

    run(): void {
        this.action(this.dt);
    }
}

export function newGame(): { world: ecs.World; root: ecs.RootSystem } {
    const world = new ecs.World();
    return { world, root: new ecs.RootSystem(world) };
}

/** One engine frame as the Cocos root component runs it: two world frames. */
export function executeSplit(root: ecs.RootSystem, dt: number): void {
    root.execute(dt, ecs.Phase.Update);
    root.execute(dt, ecs.Phase.PostUpdate | ecs.Phase.Cleanup);
}

export const DRIVERS: [string, (root: ecs.RootSystem, dt: number) => void][] = [
    ['one execute a frame', (root, dt) => root.execute(dt)],
    ['two executes a frame', executeSplit],
];
