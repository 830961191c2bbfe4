import type { IComp } from '../types/component';
import type { Column } from './column';

/** @internal A component that `remove(C, false)` set aside. */
export interface Kept {
    readonly column: Column;
    readonly component: IComp;
}

/** Which shelf and slot each such component waits in, so that attaching it elsewhere can take it from there. */
const places = new WeakMap<object, { shelf: Detached; slot: number }>();

/** @internal The components that wait for their entity's next `add`. */
export class Detached {
    count = 0;
    private readonly bySlot = new Map<number, Kept[]>();

    /** Takes `component` from wherever it waits. */
    static claim(component: object, column: Column): void {
        const place = places.get(component);
        if (place) place.shelf.take(place.slot, column);
    }

    of(slot: number): Kept[] {
        return this.bySlot.get(slot) || [];
    }

    has(slot: number, column: Column): boolean {
        return this.count > 0 && this.of(slot).some((kept) => kept.column === column);
    }

    keep(slot: number, column: Column, component: IComp): void {
        this.count++;
        this.bySlot.set(slot, this.of(slot).concat({ column, component }));
        places.set(component, { shelf: this, slot });
    }

    take(slot: number, column: Column): IComp | null {
        const list = this.bySlot.get(slot);
        for (let i = 0; list && i < list.length; i++) {
            if (list[i].column !== column) continue;
            const component = list.splice(i, 1)[0].component;
            if (list.length === 0) this.bySlot.delete(slot);
            places.delete(component);
            this.count--;
            return component;
        }
        return null;
    }
}
