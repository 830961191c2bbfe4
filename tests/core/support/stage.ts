import { ecs } from 'creator-ecs';
import { Thing } from './components';

/** A new world and root for every test. */
export let world: ecs.World;
export let root: ecs.RootSystem;

beforeEach(() => {
    world = new ecs.World();
    root = new ecs.RootSystem(world);
});

const labels = new WeakMap<ecs.Entity, string>();

/** Creates an entity that logs and `names` show as `label`. */
export function spawn(label: string, ...types: ecs.CompType<any>[]): Thing {
    const entity = world.createEntityWithComps<Thing>(...types);
    labels.set(entity, label);
    return entity;
}

/** Creates one entity for each letter of `letters`. */
export const spawnEach = (letters: string, ...types: ecs.CompType<any>[]): Thing[] =>
    letters.split('').map((letter) => spawn(letter, ...types));

/** The entities' labels, joined. */
export const names = (entities: readonly ecs.Entity[]): string =>
    entities.map((entity) => labels.get(entity) ?? '?').join('');

export const matching = (matcher: ecs.IMatcher): string => names(world.query(matcher));

export const groupOf = (...types: ecs.CompType<any>[]) => world.createGroup<Thing>(ecs.allOf(...types));

export function runFrames(count: number): void {
    for (let i = 0; i < count; i++) root.execute(1);
}

/** Logs a group's changes as `+a` and `-a:reason`. */
export function watch(group: ecs.Group<any>, log: string[] = [], prefix = ''): string[] {
    group.onEnter((entity) => log.push(`${prefix}+${names([entity])}`));
    group.onExit((entity, reason) => log.push(`${prefix}-${names([entity])}:${reason}`));
    return log;
}
