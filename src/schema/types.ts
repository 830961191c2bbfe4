/** Any class, an abstract one or one whose constructor takes arguments included. */
// eslint-disable-next-line @typescript-eslint/no-unsafe-function-type
export type AnyClass<T = object> = Function & { prototype: T };

/** Data that `JSON.stringify` and `JSON.parse` carry unchanged. */
export type Plain = null | boolean | number | string | Plain[] | { [key: string]: Plain };

/** A number. The width is for packed storage and packets; a class's own field keeps a double. */
export interface NumberType {
    readonly kind: 'f32' | 'f64' | 'i8' | 'u8' | 'i16' | 'u16' | 'i32' | 'u32';
    readonly integer: boolean;
    /** The least valid value: `-Infinity` for floats. */
    readonly min: number;
    /** The greatest valid value: `Infinity` for floats. */
    readonly max: number;
}

/** A type that its kind describes in full. */
export interface SimpleType {
    readonly kind: 'bool' | 'string' | 'entity' | 'componentType' | 'json';
}

/** One of a fixed list of numbers or strings. */
export interface EnumType {
    readonly kind: 'enum';
    readonly values: ReadonlyArray<string | number>;
    /** The member name of each value; for a list, the value as text. */
    readonly labels: ReadonlyArray<string>;
}

/** An object with a number for each axis. */
export interface VectorType {
    readonly kind: 'vector';
    readonly axes: ReadonlyArray<string>;
    /** The class of newly made vectors, where the field names one. */
    readonly ctor: AnyClass | null;
}

/** An array, a `Map` with string keys, a plain object used as a map, or an optional value. */
export interface ContainerType {
    readonly kind: 'array' | 'map' | 'record' | 'nullable';
    readonly of: FieldType;
}

/** An instance of exactly one class, which has fields of its own. */
export interface ObjectType {
    readonly kind: 'object';
    readonly ctor: AnyClass;
}

/** An instance of any class that has a stable name, or null. */
export interface InstanceType {
    readonly kind: 'instance';
    /** The class that every value must be or extend, if any. */
    readonly base: AnyClass | null;
}

/** What a field holds. Switch on `kind`. */
export type FieldType =
    NumberType | SimpleType | EnumType | VectorType | ContainerType | ObjectType | InstanceType;

/** A field type, or a class standing for its fields on whatever object is given. */
export type Schema = FieldType | AnyClass;

/** One declared field of a class. */
export interface FieldInfo {
    readonly name: string;
    readonly type: FieldType;
}

/** The part of a standard decorator's context that the schema reads. */
export interface DecoratorContextLike {
    readonly kind: string;
    readonly name?: string | symbol;
    readonly static?: boolean;
    readonly private?: boolean;
    readonly metadata?: object;
}

/** Declares a field, as a legacy or a standard decorator. */
export interface FieldDecorator {
    (prototype: object, name: string, descriptor?: unknown): void;
    (value: unknown, context: DecoratorContextLike): void;
}

/** A field type that is also the decorator which declares it. */
export type Field<T extends FieldType = FieldType> = T & FieldDecorator;

/** A vector field. */
export interface VectorField extends VectorType, FieldDecorator {
    /** Names the class to make where no vector is at hand to take it from, as in an empty array. */
    as(ctor: new () => object): Field<VectorType>;
}

/** An object read and written by field name. */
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
