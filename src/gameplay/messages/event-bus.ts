import { checkFunction } from '../../support/index';
import { badArgument } from '../checks';
import { builtInService } from '../injection/dependency';
import type { ClassKey } from '../injection/dependency';
import { Token } from '../injection/services';

/** What an event of the bus is found by: its exact class, or a token for its payload. */
export type EventKey<T> = ClassKey<T> | Token<T>;

interface Listener {
    /** Null once removed, which also keeps an `emit` under way from calling it. */
    callback: ((event: never) => void) | null;
    owner: unknown;
    once: boolean;
}

/** Calls listeners at once. It is for UI code: nothing in it is saved. Every world has one as a service. */
@builtInService
export class EventBus {
    /** Each list is replaced and never changed, so that `emit` needs no copy. */
    private readonly listeners = new Map<unknown, Listener[]>();

    /**
     * Calls `callback` for each such event. Returns a function that unsubscribes.
     * @param owner The callback's `this`, and what `offAll` finds it by.
     */
    on<T>(key: EventKey<T>, callback: (event: T) => void, owner?: unknown): () => void {
        return this.add('on', key, { callback, owner, once: false });
    }

    /** Like `on`, for the next such event only. */
    once<T>(key: EventKey<T>, callback: (event: T) => void, owner?: unknown): () => void {
        return this.add('once', key, { callback, owner, once: true });
    }

    /** Undoes the `on` or `once` that had these arguments. */
    off<T>(key: EventKey<T>, callback: (event: T) => void, owner?: unknown): void {
        this.remove(key, (listener) => listener.callback === callback && listener.owner === owner);
    }

    /** Removes every listener of an owner, as a view does when it is destroyed. */
    offAll(owner: object): void {
        if (!owner) throw badArgument('offAll', 'the owner', owner, 'Pass the owner that on() was given');
        this.listeners.forEach((_, key) => this.remove(key, (listener) => listener.owner === owner));
    }

    /** Calls the listeners of a token. If some throw, the rest still run, and the caller gets the first error. */
    emit<T>(token: Token<T>, payload: T): void;
    /** Calls the listeners of an object's class, or of a token that has no payload. */
    emit(event: object): void;
    emit(event: object, payload?: unknown): void {
        if (typeof event !== 'object' || event === null) {
            throw badArgument('emit', 'the event', event, 'Pass an instance of a class, or a token');
        }
        const isToken = event instanceof Token;
        const key = isToken ? event : event.constructor;
        const listeners = this.listeners.get(key);
        if (listeners === undefined) return;
        let failure: { error: unknown } | null = null;
        for (let i = 0; i < listeners.length; i++) {
            const { callback, owner, once } = listeners[i];
            if (callback === null) continue;
            if (once) this.removeOne(key, listeners[i]);
            try {
                callback.call(owner, (isToken ? payload : event) as never);
            } catch (error) {
                failure = failure || { error };
            }
        }
        if (failure !== null) throw failure.error;
    }

    private add(call: string, key: unknown, listener: Listener): () => void {
        if (typeof key !== 'function' && !(key instanceof Token)) {
            throw badArgument(call, 'the event', key, 'Pass a class or a token');
        }
        checkFunction(listener.callback, call);
        this.listeners.set(key, (this.listeners.get(key) || []).concat(listener));
        return () => this.removeOne(key, listener);
    }

    private removeOne(key: unknown, listener: Listener): void {
        this.remove(key, (other) => other === listener);
    }

    private remove(key: unknown, test: (listener: Listener) => boolean): void {
        const kept: Listener[] = [];
        for (const listener of this.listeners.get(key) || []) {
            if (test(listener)) listener.callback = null;
            else kept.push(listener);
        }
        if (kept.length > 0) this.listeners.set(key, kept);
        else this.listeners.delete(key);
    }
}
