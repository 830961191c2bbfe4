/** A vector, colour, size or rectangle: Cocos' `ValueType`. */
interface ValueType {
    clone(): ValueType;
    equals(other: ValueType): boolean;
    set(other: ValueType): unknown;
}

type Fields = Record<string, unknown>;

/** The engine lists a class's serialised properties here, in 2.4 and 3.x. */
const propertiesOf = (Class: object): string[] => (Class as { __values__?: string[] }).__values__ || [];

function isValueType(value: unknown): value is ValueType {
    const like = value as Partial<ValueType> | null;
    return (
        !!like &&
        typeof like.clone === 'function' &&
        typeof like.equals === 'function' &&
        typeof like.set === 'function'
    );
}

/** One `@property` as the designer set it. */
interface Designed {
    name: string;
    value: unknown;
    /** The object that the component began with. One that it holds later may be shared, as `Color.RED` is. */
    own: unknown;
}

const designs = new WeakMap<object, Designed[]>();

/**
 * Remembers, the first time, what a designer typed into a component's `@property` fields: numbers, strings,
 * booleans, vectors, colours and arrays. References to nodes, components, assets and other objects are left out.
 * @param Base The class whose own properties, such as `enabled`, are not the designer's data.
 */
export function keepDesignedValues(component: object, Base: object): void {
    if (designs.has(component)) return;
    const inherited = propertiesOf(Base);
    const design: Designed[] = [];
    for (const name of propertiesOf(component.constructor)) {
        const own = (component as Fields)[name];
        const isData =
            Array.isArray(own) || isValueType(own) || (typeof own !== 'object' && own !== undefined);
        if (isData && inherited.indexOf(name) < 0) design.push({ name, own, value: copy(own, undefined) });
    }
    designs.set(component, design);
}

/** Writes the remembered values back, if there are any. Vectors, colours and arrays are rewritten in place. */
export function restoreDesignedValues(component: object): void {
    const design = designs.get(component);
    for (let i = 0; design && i < design.length; i++) {
        const each = design[i];
        (component as Fields)[each.name] = each.own = copy(each.value, each.own);
    }
}

/** A copy of `value`, written into `target` where that is possible. */
function copy(value: unknown, target: unknown): unknown {
    if (Array.isArray(value)) {
        const array = Array.isArray(target) && !Object.isFrozen(target) ? target : [];
        array.length = value.length;
        for (let i = 0; i < value.length; i++) array[i] = copy(value[i], undefined);
        return array;
    }
    if (!isValueType(value)) return value;
    if (target === undefined || Object.isFrozen(target)) return value.clone();
    (target as ValueType).set(value);
    return target;
}
