import { EcsError, World } from '../core/index';

/** A short account of a value from a caller or a file, for messages. */
export function show(value: unknown): string {
    if (typeof value === 'string')
        return JSON.stringify(value.length > 60 ? value.slice(0, 60) + '…' : value);
    if (typeof value === 'function') return 'a function';
    if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'an array' : 'an object';
    return String(value);
}

export function badArgument(call: string, value: unknown, wanted: string): EcsError {
    return new EcsError('BAD_ARGUMENT', `${call}(): got ${show(value)}. Pass ${wanted}.`);
}

export function checkWorld(world: World, call: string): void {
    if (!(world instanceof World)) throw badArgument(call, world, 'a world, such as ecs.defaultWorld');
    if (world.isDisposed)
        throw new EcsError('DISPOSED_WORLD', `${call}(): this world is disposed. Make a new World.`);
}

export function isWhole(value: unknown, min: number, max: number): value is number {
    return typeof value === 'number' && value >= min && value <= max && Math.floor(value) === value;
}

/** An option that is a whole number of at least `min`, or `fallback` if it was left out. */
export function wholeOption(call: string, name: string, value: unknown, fallback: number, min = 0): number {
    if (value === undefined) return fallback;
    if (isWhole(value, min, Infinity)) return value;
    throw badArgument(call, value, `a whole number from ${min} up as ${name}`);
}
