import type { Entity } from '../entities/entity';
import { Recent } from './members';
import type { Members } from './members';

/** A kept array is checked whole this many times, and then one entity in `SAMPLE_STRIDE` at a time. */
const PROBATION = 8;
const SAMPLE_STRIDE = 64;
/** `splice` allocates a few bytes, so it is only used where it saves moving this many entities one by one. */
const MIN_SPLICE = 4096;

/**
 * @internal An array that a system's callbacks get. It is refilled in place, because a new array per frame
 * is garbage, and only from the first entity that left (benchmarks: packed_5, needle).
 */
export class Batch {
    items: Entity[] = this.newArray();
    /** The members' `epoch`, `leaves` and `end` when `items` last held them all. The epoch is -1 if it does not. */
    private epoch = -1;
    private leaves = 0;
    private end = 0;
    private reuses = 0;
    /** Set once the system is known to alter its array, which is then refilled for every run. */
    private altered = false;

    /** Makes `items` hold every member. */
    fillAll(members: Members): Entity[] {
        const kept =
            this.epoch === members.epoch &&
            members.leaves - this.leaves <= Recent.Size &&
            members.count > SAMPLE_STRIDE &&
            !this.altered &&
            this.patch(members);
        if (!kept) {
            members.tidy(members.count >> 2);
            this.close(this.copy(members, members.head, members.end, 0));
        }
        this.epoch = members.epoch;
        this.leaves = members.leaves;
        this.end = members.end;
        return this.items;
    }

    /** Writes the members between two positions into `items` from index `size` on, and returns the new size. */
    copy(members: Members, from: number, to: number, size: number): number {
        const items = this.items;
        const list = members.list;
        const entities = members.store.slots.entities;
        for (let at = from; at < to; at++) {
            const entity = entities[list[at]];
            // Compared with null rather than tested for truth, which would have to read the entity from memory.
            if (entity !== null) items[size++] = entity;
            else if (list[at] !== 0) items[size++] = members.store.entityAt(list[at]);
        }
        return size;
    }

    /** Ends a filling. Popping keeps the capacity where a lower `length` would make V8 reallocate. */
    close(size: number): Entity[] {
        const items = this.items;
        while (items.length > size) items.pop();
        this.epoch = -1;
        return items;
    }

    /** Lets go of the array, which a running callback may still be reading. */
    trim(): void {
        this.items = this.newArray();
        this.epoch = -1;
    }

    /** Brings `items` up to date with a few changes. Returns false if the system turns out to have altered it. */
    private patch(members: Members): boolean {
        const items = this.items;
        const list = members.list;
        let from = this.end;
        let size = items.length;
        for (let n = this.leaves; n < members.leaves; n++)
            from = Math.min(from, members.recent[n & Recent.Mask]);
        if (from < this.end) {
            let before = from - 1;
            while (before >= members.head && list[before] === 0) before--;
            size = before < members.head ? 0 : items.indexOf(members.store.entityAt(list[before])) + 1;
            if (members.leaves - this.leaves === 1 && items.length - size > MIN_SPLICE) {
                Array.prototype.splice.call(items, size, 1);
                size = items.length;
                from = this.end;
            }
        }
        this.close(this.copy(members, from, members.end, size));
        this.altered = items.length !== members.count || !this.isInOrder(members);
        return !this.altered;
    }

    /** Checking every entity on every run would cost more than a light system's own loop. */
    private isInOrder(members: Members): boolean {
        const items = this.items;
        const stride = this.reuses++ < PROBATION ? 1 : SAMPLE_STRIDE;
        for (let i = 1 + (this.reuses % stride); i < items.length; i += stride) {
            const earlier = positionIn(members, items[i - 1]);
            if (earlier < 0 || positionIn(members, items[i]) <= earlier) return false;
        }
        return true;
    }

    /** A real array, whose methods that rearrange it without changing its length say that they were used. */
    private newArray(): Entity[] {
        const items = [null] as unknown as Entity[];
        items.pop();
        for (const name of ['sort', 'reverse', 'splice', 'fill', 'copyWithin', 'push', 'unshift'] as const) {
            const value = (...args: unknown[]): unknown => {
                this.altered = true;
                return (Array.prototype[name] as (...args: unknown[]) => unknown).apply(items, args);
            };
            Object.defineProperty(items, name, { value, writable: true, configurable: true });
        }
        return items;
    }
}

function positionIn(members: Members, item: Entity | undefined): number {
    return item && item.$store === members.store ? members.positionOf(item.$slot) : -1;
}
