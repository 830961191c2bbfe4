/** What every misuse of the library throws. `code` is stable; the message names the cause and the fix. */
export class EcsError extends Error {
    /** A stable identifier of the kind of misuse, such as `'DEAD_ENTITY'`. */
    readonly code: string;

    constructor(code: string, message: string) {
        super(`[${code}] ${message}`);
        // In ES5 output `Error.call` returns a plain Error, which would make `instanceof EcsError` false.
        Object.setPrototypeOf(this, new.target.prototype);
        this.name = 'EcsError';
        this.code = code;
    }
}

/**
 * The first exception from user code, kept while the library finishes a change. It is boxed because
 * `throw undefined` is legal.
 */
export type Failure = { error: unknown } | null;

/** Runs `step`, and returns the earlier failure if there is one, or else this step's. */
export function attempt(failure: Failure, step: () => void): Failure {
    try {
        step();
    } catch (error) {
        return failure || { error };
    }
    return failure;
}

/** Throws the exception that `failure` holds, if any. */
export function rethrow(failure: Failure): void {
    if (failure !== null) throw failure.error;
}

/** A short account of any value, from a caller or a file, for messages. */
export function describe(value: unknown): string {
    if (typeof value === 'function') return value.name ? `class ${value.name}` : 'a function';
    if (typeof value === 'string')
        return JSON.stringify(value.length > 60 ? value.slice(0, 60) + '…' : value);
    if (typeof value !== 'object' || value === null) return String(value);
    if (Array.isArray(value)) return 'an array';
    const prototype = Object.getPrototypeOf(value);
    return prototype && Object.getPrototypeOf(prototype)
        ? `an instance of ${prototype.constructor.name}`
        : 'an object';
}

/** The error for a wrong argument. `wanted` completes the sentence "Pass …". */
export function badArgument(call: string, value: unknown, wanted: string): EcsError {
    const hint = value === undefined ? ' An import cycle can leave it undefined.' : '';
    return new EcsError('BAD_ARGUMENT', `${call}(): got ${describe(value)}. Pass ${wanted}.${hint}`);
}

/** Refuses a `count` that is not a whole number from 0 to `limit`. */
export function checkCount(count: number, limit: number, call: string): void {
    if (!(typeof count === 'number' && count >= 0 && count <= limit && Math.floor(count) === count))
        throw badArgument(call, count, `a whole number from 0 to ${limit}`);
}

/** Refuses a callback that is not a function, at once rather than when it would first be called. */
export function checkFunction(callback: unknown, call: string): void {
    if (typeof callback !== 'function') throw badArgument(call, callback, 'a function');
}
