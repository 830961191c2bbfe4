import { EcsError, Entity, World } from '../core/index';
import { nameOf } from '../schema/index';
import type { AnyClass } from '../schema/index';

/** A short description of any value, for messages. */
export function show(value: unknown): string {
    if (typeof value === 'function') return nameOf(value as AnyClass) || value.name || 'a function';
    if (typeof value === 'string') return `"${value.length > 80 ? value.slice(0, 80) + '…' : value}"`;
    if (Array.isArray(value)) return 'an array';
    return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function badArgument(call: string, what: string, value: unknown, fix: string): EcsError {
    const hint = value === undefined ? ' An import cycle can leave it undefined.' : '';
    return new EcsError('BAD_ARGUMENT', `${call}(): ${what} is ${show(value)}. ${fix}.${hint}`);
}

export function checkName(name: unknown, call: string): string {
    if (typeof name === 'string' && name !== '') return name;
    throw badArgument(call, 'the name', name, 'Pass a string that is not empty');
}

export function checkPositive(value: number, call: string, what: string): number {
    if (typeof value === 'number' && value > 0 && value < Infinity) return value;
    throw badArgument(call, what, value, 'Pass a finite number above 0');
}

/** Creator builds scripts without checking their types, so a misspelt option would otherwise just be ignored. */
export function checkOptions(options: unknown, keys: readonly string[], call: string, what: string): void {
    if (typeof options !== 'object' || options === null || Array.isArray(options))
        throw badArgument(call, what, options, `Pass an object with any of ${keys.join(', ')}`);
    for (const key of Object.keys(options))
        if (keys.indexOf(key) < 0) throw badArgument(call, `a key of ${what}`, key, `Use ${keys.join(', ')}`);
}

/** An option that is a list, or is left out. */
export function listOf<T>(list: readonly T[] | undefined, call: string, what: string): readonly T[] {
    if (list === undefined) return [];
    if (Array.isArray(list)) return list;
    throw badArgument(call, what, list, 'Pass an array');
}

export function checkWorld(world: World, call: string): World {
    if (world instanceof World) return world;
    throw badArgument(call, 'the world', world, 'Pass a World, such as ecs.defaultWorld');
}

export function checkEntity(entity: Entity, call: string): void {
    if (!(entity instanceof Entity)) throw badArgument(call, 'the entity', entity, 'Pass an Entity');
}

export function checkAlive(entity: Entity, call: string): void {
    checkEntity(entity, call);
    if (!entity.isAlive) {
        throw new EcsError(
            'DEAD_ENTITY',
            `${call}(): entity ${entity.eid} is destroyed. Check isAlive first.`,
        );
    }
}

export function checkInWorld(entity: Entity, world: World, call: string): void {
    checkEntity(entity, call);
    if (entity.world !== world) {
        throw new EcsError(
            'WRONG_WORLD',
            `${call}(): entity ${entity.eid} belongs to "${entity.world.name}", not to "${world.name}". Use entities of one world.`,
        );
    }
}
