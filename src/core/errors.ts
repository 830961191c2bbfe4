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
