import { copyValue, equalValues, fieldsOf } from '../../schema/index';
import type { FieldType } from '../../schema/index';
import type { Bag } from '../state/column';

const has = (bag: Bag, key: string): boolean => Object.prototype.hasOwnProperty.call(bag, key);
const isBag = (value: unknown): value is Bag =>
    typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * What `present` becomes when a change from `from` to `to` is made to it: the keys of maps and objects that the
 * change left alone keep what they have now, and those that have gone since stay gone. No argument is altered,
 * but the result may share parts with them.
 */
export function blend(type: FieldType, present: unknown, from: unknown, to: unknown): unknown {
    if (!isBag(present) || !isBag(from) || !isBag(to) || equalValues(type, present, from)) return to;
    if (type.kind === 'nullable') return blend(type.of, present, from, to);
    if (type.kind === 'map') {
        if (!(present instanceof Map && from instanceof Map && to instanceof Map)) return to;
        const map = new Map<string, unknown>(present);
        from.forEach((_, key) => to.has(key) || map.delete(key));
        to.forEach((value, key) => {
            if (!from.has(key)) map.set(key, value);
            else if (map.has(key) && !equalValues(type.of, from.get(key), value))
                map.set(key, blend(type.of, map.get(key), from.get(key), value));
        });
        return map;
    }
    const parts = partsOf(type, present, from, to);
    if (parts === null) return to;
    const isOpen = type.kind === 'record' || type.kind === 'json';
    const result = isOpen ? { ...present } : (copyValue(type, present) as Bag);
    for (const { name, type } of parts) {
        if (isOpen && !has(to, name)) delete result[name];
        else if (isOpen && !has(from, name)) result[name] = to[name];
        else if ((!isOpen || has(present, name)) && !equalValues(type, from[name], to[name]))
            result[name] = blend(type, present[name], from[name], to[name]);
    }
    return result;
}

/** The parts in which `from` and `to` may differ, or null for values that only change as a whole. */
function partsOf(
    type: FieldType,
    present: Bag,
    from: Bag,
    to: Bag,
): readonly { name: string; type: FieldType }[] | null {
    if (type.kind === 'object') return fieldsOf(type.ctor);
    if (type.kind === 'instance') {
        const Class = to.constructor;
        return present.constructor === Class && from.constructor === Class ? fieldsOf(Class) : null;
    }
    if (type.kind !== 'record' && type.kind !== 'json') return null;
    const of = type.kind === 'record' ? type.of : type;
    return Object.keys({ ...from, ...to }).map((name) => ({ name, type: of }));
}
