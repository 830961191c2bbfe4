import { unboxed } from './column';
import type { Bag } from './column';

/** Reads one property of each object. Returns the first row that holds no number, or -1. */
export function readNumbers(objects: Bag[], name: string, list: Float64Array): number {
    for (let row = 0; row < list.length; row++) {
        const value = objects[row][name];
        if (typeof value !== 'number') return row;
        list[row] = value;
    }
    return -1;
}

/** Writes one property of each object. */
export function writeNumbers(objects: Bag[], name: string, list: Float64Array): void {
    for (let row = 0; row < list.length; row++) objects[row][name] = unboxed(list[row]);
}
