/** `creator-ecs/schema`: one description of a class's data for saves, packets, prefabs and tools. */
export { copyInto, copyValue } from './copy';
export type { CopyOptions } from './copy';
export { fieldsOf } from './declarations';
export { defaultsOf, defaultValue } from './defaults';
export { describeSchema } from './describe';
export { equalValues } from './equal';
export type { EqualOptions } from './equal';
export { defineFields, field } from './field';
export { fromPlain, readInto } from './from-plain';
export type { FromPlainOptions } from './from-plain';
export { findClass, named, nameOf } from './names';
export { checkValue, toPlain } from './to-plain';
export type { ToPlainOptions } from './to-plain';
export type {
    AnyClass,
    ContainerType,
    EnumType,
    Field,
    FieldInfo,
    FieldType,
    InstanceType,
    NumberArray,
    NumberType,
    ObjectType,
    Plain,
    Schema,
    SimpleType,
    VectorField,
    VectorType,
} from './types';
export type { CheckOptions } from './walk';
