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

/** A short description of any value, for messages. */
export function describe(value: unknown): string {
    if (typeof value === 'function') return `class ${value.name}`;
    if (typeof value === 'string') return `"${value}"`;
    if (typeof value !== 'object' || value === null) return String(value);
    return value.constructor ? `an instance of ${value.constructor.name}` : 'an object';
}

/** Refuses a `count` that is not a whole number from 0 to `limit`. */
export function checkCount(count: number, limit: number, call: string): void {
    if (!(typeof count === 'number' && count >= 0 && count <= limit && Math.floor(count) === count)) {
        throw new EcsError(
            'BAD_ARGUMENT',
            `${call}(): got ${describe(count)}. Pass a whole number from 0 to ${limit}.`,
        );
    }
}

/** Refuses a callback that is not a function, at once rather than when it would first be called. */
export function checkFunction(callback: unknown, call: string): void {
    if (typeof callback !== 'function') {
        throw new EcsError('BAD_ARGUMENT', `${call}(): got ${describe(callback)}. Pass a function.`);
    }
}
