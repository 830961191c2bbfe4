import { ecs } from 'creator-ecs';

@ecs.register('Position')
export class Position extends ecs.Comp {
    x = 0;
    y = 0;
    reset() {
        this.x = this.y = 0;
    }
}

@ecs.register('Velocity')
export class Velocity extends ecs.Comp {
    x = 0;
    reset() {
        this.x = 0;
    }
}

@ecs.registerTag()
export class Tags {
    static Frozen = 0;
    static Boss = 0;
}

/** A named system that runs `update`. */
export function system(
    name: string,
    matcher: ecs.IMatcher,
    update: (entities: ecs.Entity[], dt: number) => void = () => {},
) {
    return new (class extends ecs.ExecuteSystem {
        systemName = name;
        filter = () => matcher;
        update(entities: ecs.Entity[]) {
            update(entities, this.dt);
        }
    })();
}

export function group(name: string, ...systems: ecs.ISystem[]) {
    const made = Object.assign(new ecs.System(), { systemName: name });
    for (const each of systems) made.add(each);
    return made;
}

/** Gives each test of the file a world and a root of its own, and collects the warnings. */
export function useScene() {
    const scene = {
        world: null as ecs.World,
        root: null as ecs.RootSystem,
        warnings: [] as string[],
        run(frames = 1) {
            while (frames-- > 0) scene.root.debugExecute(1 / 60);
        },
    };
    beforeEach(() => {
        scene.world = new ecs.World({ name: 'test' });
        scene.root = new ecs.RootSystem(scene.world);
        scene.warnings = [];
        jest.spyOn(console, 'warn').mockImplementation((text) => scene.warnings.push(text));
        jest.spyOn(console, 'log').mockImplementation(() => {});
        jest.spyOn(console, 'table').mockImplementation(() => {});
    });
    afterEach(() => {
        scene.world.dispose();
        jest.restoreAllMocks();
    });
    return scene;
}
