import { EcsError } from '../core/index';

/** What one connection may cost. Sizes are in bytes and times in seconds. */
export interface Limits {
    /** The largest message that a client may send. Default 65,536. */
    maxPacketBytes: number;
    /** How many packets a client may send a second, on average. Default 300. */
    maxPacketsPerSecond: number;
    /** How many bytes a client may send a second, on average. Default 131,072. */
    maxBytesPerSecond: number;
    /** How long connecting, the handshake and the `accept` hook may take together. Default 10. */
    handshakeTimeout: number;
    /** How many connections may be in their handshake at once. Default 256. */
    maxPending: number;
    /** While more than this waits to be sent, unreliable packets are dropped and state is put off. Default 65,536. */
    congestedBytes: number;
    /** When more than this waits to be sent, the connection is dropped. Default 4,194,304. */
    maxQueuedBytes: number;
    /** When more than this has arrived at a client since its last update, it disconnects. Default 67,108,864. */
    maxUnreadBytes: number;
    /** The time between heartbeats. Default 1. */
    heartbeat: number;
    /** How long the other side may be silent. Default 15. */
    timeout: number;
}

/** @internal */
export function limitsOf(given: Partial<Limits> | undefined, call: string): Limits {
    const limits: Limits = {
        maxPacketBytes: 65536,
        maxPacketsPerSecond: 300,
        maxBytesPerSecond: 131072,
        handshakeTimeout: 10,
        maxPending: 256,
        congestedBytes: 65536,
        maxQueuedBytes: 4194304,
        maxUnreadBytes: 67108864,
        heartbeat: 1,
        timeout: 15,
    };
    const known = Object.keys(limits);
    for (const key of Object.keys(given || {}) as (keyof Limits)[]) {
        const value = given![key];
        if (known.indexOf(key) < 0)
            throw badArgument(call, `there is no limit "${key}". Use ${known.join(', ')}`);
        if (value !== undefined) limits[key] = positive(value, call, `limits.${key}`);
    }
    return limits;
}

/** @internal */
export function positive(value: number, call: string, what: string): number {
    if (typeof value === 'number' && value > 0) return value;
    throw badArgument(call, `${what} is ${String(value)}. Pass a number above 0`);
}

/** @internal */
export function badArgument(call: string, problem: string): EcsError {
    return new EcsError('BAD_ARGUMENT', `${call}(): ${problem}.`);
}
