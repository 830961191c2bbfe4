// Small helpers that the features share. None is public, and none reaches into a world.

export { hasOwn } from '../core/collections';
export { attempt, badArgument, checkCount, checkFunction, describe, rethrow } from '../core/errors';
export type { Failure } from '../core/errors';
export {
    checkAlive,
    checkEntity,
    checkGroup,
    checkInWorld,
    checkName,
    checkOptions,
    checkPositive,
    checkWorld,
    isWhole,
    listOption,
    wholeOption,
} from './checks';
export { Signal } from './signal';
export { ARRAY_CLASSES, typedArrayOf } from './typed-arrays';
