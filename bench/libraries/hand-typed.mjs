// The limit for typed arrays: no library, and each system knows its ranges of slots in advance.
import { CAPACITY, KINDS } from '../workloads/bullet-hell.mjs';
import { own } from '../workloads/own.mjs';
import { record } from '../workloads/types.mjs';
import { BulletColumns } from './bullet-columns.mjs';
import { pipeline } from './pipeline.mjs';

const doubleSystem =
    (ranges, { value }) =>
    () => {
        for (let r = 0; r < ranges.length; r += 2) {
            for (let i = ranges[r], end = ranges[r + 1]; i < end; i++) value[i] = (value[i] * 2) & 0xffffff;
        }
    };

const swapSystem =
    (ranges, { value: first }, { value: second }) =>
    () => {
        for (let r = 0; r < ranges.length; r += 2) {
            for (let i = ranges[r], end = ranges[r + 1]; i < end; i++) {
                const value = first[i];
                first[i] = second[i];
                second[i] = value;
            }
        }
    };

/** Dead bullets drop out of a kind's list on the way. */
const kindSystem = (list, value, x, frames) => () => {
    const { slots, size } = list;
    let kept = 0;
    for (let i = 0; i < size; i++) {
        const slot = slots[i];
        if (frames[slot] === 0) continue;
        value[slot] = (value[slot] + x[slot]) & 0xffff;
        slots[kept++] = slot;
    }
    list.size = kept;
};

class SlotList {
    slots = new Int32Array(CAPACITY);
    size = 0;
    push(slot) {
        this.slots[this.size++] = slot;
    }
}

export function open() {
    const types = {};
    const namesBySlot = [];
    const { run, frame } = pipeline();

    async function addOwn(factory, ...names) {
        const has = (slot) => names.every((name) => namesBySlot[slot]?.includes(name));
        const ranges = [];
        for (let slot = 0; slot <= namesBySlot.length; slot++)
            if (has(slot) !== has(slot - 1)) ranges.push(slot);
        run((await own(factory))(ranges, ...names.map((name) => types[name])));
    }

    return {
        frame,
        define(name, fields, capacity) {
            types[name] = record(fields, () => new Int32Array(capacity));
        },
        spawner: (names) => () => namesBySlot.push(names) - 1,
        write: (slot, name, field, value) => (types[name][field][slot] = value),
        read: (slot, name, field) => types[name][field][slot],

        double: (name) => addOwn(doubleSystem, name),
        swap: (first, second) => addOwn(swapSystem, first, second),

        async bulletHell(tally) {
            const columns = new BulletColumns(types, tally);
            const { x, y, vx, vy, frames, kinds } = columns;
            const dead = new SlotList();
            const free = new SlotList();
            const byKind = KINDS.map(() => new SlotList());
            const start = namesBySlot.length;
            let top = start;

            // Moving the few free slots too is cheaper than skipping them.
            run(function move() {
                for (let i = start, end = top; i < end; i++) {
                    x[i] += vx[i];
                    y[i] += vy[i];
                }
            });
            for (const [k, list] of byKind.entries()) run((await own(kindSystem))(list, kinds[k], x, frames));
            run(function age() {
                // The last frame's dead have now left every kind's list.
                while (dead.size > 0) free.push(dead.slots[--dead.size]);
                for (let i = start, end = top; i < end; i++) {
                    if (frames[i] === 0 || --frames[i] > 0) continue;
                    dead.push(i);
                    columns.expire(i);
                }
            });

            return {
                spawn(x, y, vx, vy, life, first, second) {
                    const slot = free.size > 0 ? free.slots[--free.size] : top++;
                    columns.fill(slot, x, y, vx, vy, life, first, second);
                    byKind[first].push(slot);
                    if (second >= 0) byKind[second].push(slot);
                    return slot;
                },
                toggle: (slot, tag) => columns.toggle(slot, tag),
            };
        },
    };
}
