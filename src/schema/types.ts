/** Any class, an abstract one or one whose constructor takes arguments included. */
// eslint-disable-next-line @typescript-eslint/no-unsafe-function-type
export type AnyClass<T = object> = Function & {
    /** Gives the type of its instances. */
    prototype: T;
};

/** A class that the library can construct, since its constructor needs no arguments. */
export type NoArgClass<T = object> = new () => T;

/** Data that `JSON.stringify` and `JSON.parse` carry unchanged. */
export type Plain = null | boolean | number | string | Plain[] | { [key: string]: Plain };

/** A number. The width is for packed storage and packets; a class's own field keeps a double. */
export interface NumberType {
    /** The name of the type in `field`. */
    readonly kind: 'f32' | 'f64' | 'i8' | 'u8' | 'i16' | 'u16' | 'i32' | 'u32';
    /** Whether only whole numbers are valid. */
    readonly integer: boolean;
    /** The least valid value: `-Infinity` for floats. */
    readonly min: number;
    /** The greatest valid value: `Infinity` for floats. */
    readonly max: number;
}

/** A type that its kind describes in full. */
export interface SimpleType {
    /** The name of the type in `field`. */
    readonly kind: 'bool' | 'string' | 'entity' | 'componentType' | 'json';
}

/** One of a fixed list of numbers or strings. */
export interface EnumType {
    /** Marks what `field.enum` makes. */
    readonly kind: 'enum';
    /** The valid values, each once, in the order of their declaration. */
    readonly values: ReadonlyArray<string | number>;
    /** The member name of each value; for a list, the value as text. */
    readonly labels: ReadonlyArray<string>;
}

/** An object with a number for each axis. */
export interface VectorType {
    /** Marks `field.vec2`, `vec3`, `vec4` and `quat`. */
    readonly kind: 'vector';
    /** The names of its numbers: `x` and `y`, then `z` and `w` if it has them. */
    readonly axes: ReadonlyArray<string>;
    /** The class of newly made vectors, where the field names one. */
    readonly ctor: AnyClass | null;
}

/** An array, a `Map` with string keys, a plain object used as a map, or an optional value. */
export interface ContainerType {
    /** The name of the call in `field` that made it. */
    readonly kind: 'array' | 'map' | 'record' | 'nullable';
    /** The type of each value that it holds. */
    readonly of: FieldType;
}

/** An instance of exactly one class, which has fields of its own. */
export interface ObjectType {
    /** Marks what `field.object` makes. */
    readonly kind: 'object';
    /** The class, whose fields `fieldsOf` lists. */
    readonly ctor: AnyClass;
}

/** An instance of any class that has a stable name, or null. */
export interface NamedInstanceType {
    /** Marks what `field.instance` makes. */
    readonly kind: 'instance';
    /** The class that every value must be or extend, if any. */
    readonly base: AnyClass | null;
}

/** What a field holds. Switch on `kind`. */
export type FieldType =
    NumberType | SimpleType | EnumType | VectorType | ContainerType | ObjectType | NamedInstanceType;

/** A field type, or a class standing for its fields on whatever object is given. */
export type Schema = FieldType | AnyClass;

/** One declared field of a class. */
export interface FieldInfo {
    /** The property's name, under which it is also stored and sent. */
    readonly name: string;
    /** What the property holds. */
    readonly type: FieldType;
}

/** Declares a field, as a legacy or a standard decorator. */
export interface FieldDecorator {
    /** As a legacy decorator, which is how Creator compiles it. */
    (prototype: object, name: string, descriptor?: unknown): void;
    /** As a standard decorator, from TypeScript 5.2 on. */
    (value: unknown, context: object): void;
}

/** A field type that is also the decorator which declares it. */
export type Field<T extends FieldType = FieldType> = T & FieldDecorator;

/** The type of `field.vec2` and its kin. */
export interface VectorField extends VectorType, FieldDecorator {
    /** Names the class to make where no vector is at hand to take it from, as in an empty array. */
    as(ctor: NoArgClass): Field<VectorType>;
}

/** @internal An object read and written by field name. */
export type Bag = Record<string, unknown>;

/** The typed array of a numeric field, as packed components and queues keep it. */
export type NumberArray =
    | Float32Array
    | Float64Array
    | Int8Array
    | Uint8Array
    | Int16Array
    | Uint16Array
    | Int32Array
    | Uint32Array;
