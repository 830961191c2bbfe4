import { copyValue, equalValues, fieldsOf } from '../../schema/index';
import type { Bag, FieldType } from '../../schema/index';
import { hasOwn } from '../../support/index';

const isBag = (value: unknown): value is Bag =>
    typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * What `present` becomes when a change from `from` to `to` is made to it: the keys of maps and objects that the
 * change left alone keep what they have now, and those that have gone since stay gone. No argument is altered,
 * but the result may share parts with them.
 */
export function blend(type: FieldType, present: unknown, from: unknown, to: unknown): unknown {
    if (!isBag(present) || !isBag(from) || !isBag(to) || equalValues(type, present, from)) return to;
    if (isIndivisible(type)) return present;
    if (type.kind === 'nullable') return blend(type.of, present, from, to);
    if (type.kind === 'map') {
        if (!(present instanceof Map && from instanceof Map && to instanceof Map)) return to;
        const map = new Map<string, unknown>(present);
        const goesWhole = isIndivisible(type.of);
        from.forEach((value, key) => {
            if (!to.has(key) && (!goesWhole || equalValues(type.of, map.get(key), value))) map.delete(key);
        });
        to.forEach((value, key) => {
            if (!from.has(key)) {
                if (!goesWhole || !map.has(key)) map.set(key, value);
            } else if (map.has(key) && !equalValues(type.of, from.get(key), value))
                map.set(key, blend(type.of, map.get(key), from.get(key), value));
        });
        return map;
    }
    const parts = partsOf(type, present, from, to);
    if (parts === null) return to;
    const isOpen = type.kind === 'record' || type.kind === 'json';
    const result = isOpen ? { ...present } : (copyValue(type, present) as Bag);
    for (const { name, type } of parts) {
        if (isOpen && !hasOwn(to, name)) delete result[name];
        else if (isOpen && !hasOwn(from, name)) result[name] = to[name];
        else if ((!isOpen || hasOwn(present, name)) && !equalValues(type, from[name], to[name]))
            result[name] = blend(type, present[name], from[name], to[name]);
    }
    return result;
}

/** The fields of such a class only make sense together, so a change is made to it only if no other has been since. */
function isIndivisible(type: FieldType): boolean {
    return type.kind === 'object' && (type.ctor as { $indivisible?: boolean }).$indivisible === true;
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
