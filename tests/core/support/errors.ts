import { ecs } from 'creator-ecs';

/** What `action` throws. Fails when it returns. */
export function thrownBy(action: () => unknown): unknown {
    try {
        action();
    } catch (error) {
        return error;
    }
    throw new Error('Expected the call to throw');
}

/** Expects an `EcsError` with this code, whose message mentions each of `mentions`. */
export function expectRefusal(action: () => unknown, code: string, ...mentions: string[]): void {
    const error = thrownBy(action) as ecs.EcsError;
    if (!(error instanceof ecs.EcsError)) throw error;
    expect(error.code).toBe(code);
    for (const mention of mentions) expect(error.message).toContain(mention);
}

/** A callback that throws `message`. */
export const fail =
    (message = 'boom') =>
    (): never => {
        throw new Error(message);
    };

/** Wraps `action` so that only its first call has an effect. */
export function once<T extends unknown[]>(action: (...args: T) => unknown): (...args: T) => void {
    let done = false;
    return (...args) => {
        if (done) return;
        done = true;
        action(...args);
    };
}
