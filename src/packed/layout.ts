import { EcsError } from '../core/index';
import type { ComponentConstructor } from '../core/index';
import { fieldsOf } from '../schema/index';
import type { FieldType } from '../schema/index';

/** The typed array of one field. */
export type NumberArray =
    | Float32Array
    | Float64Array
    | Int8Array
    | Uint8Array
    | Int16Array
    | Uint16Array
    | Int32Array
    | Uint32Array;

type ArrayClass = new (length: number) => NumberArray;

/** @internal One field of a packed class. */
export interface PackedField {
    readonly name: string;
    readonly Array: ArrayClass;
    readonly isBool: boolean;
    readonly initial: number;
}

const ARRAYS: Record<string, ArrayClass | undefined> = {
    f32: Float32Array,
    f64: Float64Array,
    i8: Int8Array,
    u8: Uint8Array,
    i16: Int16Array,
    u16: Uint16Array,
    i32: Int32Array,
    u32: Uint32Array,
    bool: Uint8Array,
};

/** @internal The fields of a class, which must hold nothing that typed arrays cannot. */
export function layoutOf(name: string, Class: ComponentConstructor, context: unknown): PackedField[] {
    const refuse = (problem: string): EcsError =>
        new EcsError('NOT_PACKABLE', `registerPacked(): "${name}" ${problem}`);
    const fields = fieldsOf(Class, context);
    const sample = new Class() as Record<string, unknown>;
    if (Object.prototype.hasOwnProperty.call(Class.prototype, 'reset')) {
        throw refuse(
            'has a reset(), which would never run. Remove it: a packed component always starts at its defaults.',
        );
    }
    for (const key of Object.keys(sample)) {
        if (key !== 'ent' && !fields.some((field) => field.name === key)) {
            throw refuse(
                `has a property "${key}" with no @field, whose value would be lost. Give it a type, or move it to a class component.`,
            );
        }
    }
    return fields.map((field) => {
        const Array = arrayFor(field.type);
        if (!Array)
            throw refuse(
                `cannot pack "${field.name}", a ${field.type.kind} field. Use numbers, booleans and numeric enums, or a class component.`,
            );
        const value = sample[field.name];
        if (value !== undefined && typeof value !== (field.type.kind === 'bool' ? 'boolean' : 'number')) {
            throw refuse(
                `gives "${field.name}" a default that is no ${field.type.kind}. Correct the default or the type.`,
            );
        }
        const fallback = field.type.kind === 'enum' ? (field.type.values[0] as number) : 0;
        return {
            name: field.name,
            Array,
            isBool: field.type.kind === 'bool',
            initial: value === undefined ? fallback : Number(value),
        };
    });
}

function arrayFor(type: FieldType): ArrayClass | undefined {
    if (type.kind !== 'enum') return ARRAYS[type.kind];
    return type.values.every((value) => typeof value === 'number' && (value | 0) === value)
        ? Int32Array
        : undefined;
}
