import type { Entity } from '../entities/entity';
import type { Members } from './members';

/** A reused array is checked whole this many times, and then one entity in `SAMPLE_STRIDE` at a time. */
const PROBATION = 8;
const SAMPLE_STRIDE = 64;

/**
 * @internal An array that a system's callbacks get. It is refilled in place, because a new array per frame
 * is garbage, and not at all while the group stays the same (benchmark: packed_5).
 */
export class Batch {
    items: Entity[] = this.newArray();
    /** The group's version that `items` holds whole, or -1. */
    private version = -1;
    private reuses = 0;
    /** Set once the system is known to alter its array, which is then refilled for every run. */
    private altered = false;

    /** Makes `items` hold every member. */
    fillAll(members: Members): Entity[] {
        if (this.version === members.version && !this.altered && this.isIntact(members)) return this.items;
        members.tidy(members.count >> 2);
        this.close(this.copy(members, members.head, members.end, 0));
        this.version = members.version;
        return this.items;
    }

    /** Writes the members between two positions into `items` from index `size` on, and returns the new size. */
    copy(members: Members, from: number, to: number, size: number): number {
        const items = this.items;
        const list = members.list;
        const store = members.store;
        const entities = store.slots.entities;
        for (let at = from; at < to; at++) {
            const slot = list[at];
            if (slot !== 0) items[size++] = entities[slot] || store.entityAt(slot);
        }
        return size;
    }

    /** Ends a filling. Popping keeps the capacity where a lower `length` would make V8 reallocate. */
    close(size: number): Entity[] {
        const items = this.items;
        while (items.length > size) items.pop();
        this.version = -1;
        return items;
    }

    /** Lets go of the array, which a running callback may still be reading. */
    trim(): void {
        this.items = this.newArray();
        this.version = -1;
    }

    /** Comparing every entity on every run would cost half as much as a light system's own loop. */
    private isIntact(members: Members): boolean {
        members.tidy(0);
        if (members.end !== members.count) return false;
        const items = this.items;
        const list = members.list;
        const entities = members.store.slots.entities;
        const stride = this.reuses++ < PROBATION || items.length <= SAMPLE_STRIDE ? 1 : SAMPLE_STRIDE;
        let intact = items.length === members.count;
        for (let at = this.reuses % stride; intact && at < items.length; at += stride)
            intact = items[at] === entities[list[at]];
        this.altered = !intact;
        return intact;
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
