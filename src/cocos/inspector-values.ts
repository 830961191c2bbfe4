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

/**
 * What a designer typed into a component's `@property` fields: numbers, strings, booleans, vectors, colours
 * and arrays. References to nodes, components, assets and other objects are left out.
 */
export class InspectorValues {
    private readonly names: string[] = [];
    private readonly values: unknown[] = [];
    /** The objects that the component began with. Those that it holds later may be shared, as `Color.RED` is. */
    private readonly own: unknown[] = [];

    /** @param Base The class whose own properties, such as `enabled`, are not the designer's data. */
    constructor(
        private readonly component: object,
        Base: object,
    ) {
        const inherited = propertiesOf(Base);
        for (const name of propertiesOf(component.constructor)) {
            const value = (component as Fields)[name];
            const isData =
                Array.isArray(value) ||
                isValueType(value) ||
                (typeof value !== 'object' && value !== undefined);
            if (!isData || inherited.indexOf(name) >= 0) continue;
            this.names.push(name);
            this.own.push(value);
            this.values.push(copy(value, undefined));
        }
    }

    /** Writes the values back. Vectors, colours and arrays are rewritten in place. */
    restore(): void {
        for (let i = 0; i < this.names.length; i++) {
            (this.component as Fields)[this.names[i]] = this.own[i] = copy(this.values[i], this.own[i]);
        }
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
