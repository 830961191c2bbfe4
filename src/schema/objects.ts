import type { AnyClass, Bag } from './types';

export function isObject(value: unknown): value is Bag {
    return typeof value === 'object' && value !== null;
}

export function isNothing(value: unknown): value is null | undefined {
    return value === null || value === undefined;
}

/** True for object literals, those of another realm (an iframe, a `vm` context) included. */
export function isPlainObject(value: unknown): value is Bag {
    if (!isObject(value)) return false;
    const prototype = Object.getPrototypeOf(value);
    return prototype === null || Object.getPrototypeOf(prototype) === null;
}

export function isClass(value: unknown): value is AnyClass {
    return typeof value === 'function' && isObject(value.prototype);
}

/** @internal Reads the prototype's `constructor`, so that an own property of that name cannot mislead. */
export function classOf(value: object): AnyClass {
    const prototype = Object.getPrototypeOf(value);
    return prototype === null ? Object : prototype.constructor;
}
