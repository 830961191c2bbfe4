import type { Entity } from '../entities/entity';
import type { Failure } from '../errors';

/** @internal One observer of a group. Unsubscribing clears the callback, which also cancels calls still owed. */
export interface Subscription {
    callback: ((entity: Entity, detail?: never) => void) | null;
}

/**
 * @internal The observer calls that changes under way still owe. A change first updates every group and
 * only then calls observers, so that they never see groups out of step.
 */
export class Notifier {
    top = 0;
    private readonly subscriptions: (Subscription | null)[] = [];
    private readonly entities: (Entity | null)[] = [];
    private readonly details: unknown[] = [];

    owe(subscriptions: Subscription[], entity: Entity, detail: unknown): void {
        for (let i = 0; i < subscriptions.length; i++) {
            const at = this.top++;
            this.subscriptions[at] = subscriptions[i];
            this.entities[at] = entity;
            this.details[at] = detail;
        }
    }

    /** Makes every call owed since `top` was `base`, whatever they throw. */
    deliver(base: number): Failure {
        let failure: Failure = null;
        for (let at = base, end = this.top; at < end; at++) failure = this.call(at, failure);
        this.top = base;
        return failure;
    }

    /**
     * Makes the calls owed about `entity` now, because an observer is about to change it again. Otherwise a
     * later observer would hear of the second change before the first.
     */
    deliverAbout(entity: Entity): Failure {
        let failure: Failure = null;
        for (let at = 0; at < this.top; at++)
            if (this.entities[at] === entity) failure = this.call(at, failure);
        return failure;
    }

    private call(at: number, failure: Failure): Failure {
        const entity = this.entities[at];
        if (entity === null) return failure;
        const callback = this.subscriptions[at]!.callback;
        const detail = this.details[at];
        this.entities[at] = this.subscriptions[at] = null;
        try {
            if (callback === null) return failure;
            if (detail === undefined) callback(entity);
            else callback(entity, detail as never);
        } catch (error) {
            return failure || { error };
        }
        return failure;
    }
}
