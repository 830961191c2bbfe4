import { fieldsOf } from './declarations';
import type { AnyClass, Bag } from './types';

/** The properties that the library itself puts on components and entities. */
const LIBRARY_KEYS = ['ent', 'canRecycle', 'eid'];

/** @internal An object's own properties that have no `@field`. A name that starts with `_` or `$` says that this is meant. */
export function undeclaredKeys(Class: AnyClass, object: object): string[] {
    const fields = fieldsOf(Class);
    return Object.keys(object).filter(
        (key) =>
            !/^[_$]/.test(key) && LIBRARY_KEYS.indexOf(key) < 0 && !fields.some(({ name }) => name === key),
    );
}

/** @internal Those of them that hold a number, a string or a boolean. An object is more likely to be a view than data. */
export function undeclaredData(Class: AnyClass, object: object): string[] {
    return undeclaredKeys(Class, object).filter((key) => isPrimitive((object as Bag)[key]));
}

/** @internal */
export function isPrimitive(value: unknown): boolean {
    return typeof value === 'number' || typeof value === 'string' || typeof value === 'boolean';
}
