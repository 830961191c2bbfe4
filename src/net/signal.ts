import { checkFunction } from '../extend/index';
import type { Unsubscribe } from './types';

/** @internal A list of listeners that may change while it is being called. */
export class Signal<A = void, B = void> {
    private entries: { listener: ((a: A, b: B) => void) | null }[] = [];

    get isHeard(): boolean {
        return this.entries.length > 0;
    }

    add(listener: (a: A, b: B) => void, call: string): Unsubscribe {
        checkFunction(listener, call);
        const entry: Signal<A, B>['entries'][0] = { listener };
        this.entries = this.entries.concat(entry);
        return () => {
            entry.listener = null;
            this.entries = this.entries.filter((other) => other !== entry);
        };
    }

    /** Calls every listener, whatever they throw, and then throws the first exception. */
    emit(a: A, b: B): void {
        const entries = this.entries;
        let failure: { error: unknown } | null = null;
        for (let i = 0; i < entries.length; i++) {
            const listener = entries[i].listener;
            try {
                if (listener !== null) listener(a, b);
            } catch (error) {
                failure = failure || { error };
            }
        }
        if (failure !== null) throw failure.error;
    }
}
