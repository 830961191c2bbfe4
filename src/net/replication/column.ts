import { copyValue, defaultValue, equalValues } from '../../schema/index';
import type { Bag } from '../../schema/index';
import { fits, writeNumber, writeValue } from '../wire/codec';
import type { Context } from '../wire/codec';
import { Writer } from '../wire/writer';
import { finderOf } from './finders';
import type { Finder } from './finders';
import type { Lane } from './layout';

/** @internal What a column tells of its rows. */
export interface Rows {
    readonly components: Bag[];
    changed(row: number): void;
    /** The row holds a value that cannot be sent. */
    invalid(row: number, column: Column, failure: unknown): void;
}

const scratch = new Writer();

/** @internal The last valid value of one lane in each row, which is what clients are sent. */
export class Column {
    /** The tick in which each row last changed. */
    changedAt: number[] = [];
    /** Whether an invalid value was reported. One report a field is enough. */
    reported = false;
    private numbers = new Float64Array(16);
    private readonly values: unknown[] = [];
    private readonly find: Finder;

    constructor(
        readonly lane: Lane,
        private readonly context: Context,
    ) {
        this.find = finderOf(lane.name);
    }

    add(row: number): void {
        this.changedAt[row] = 0;
        if (this.lane.number === null) {
            this.values[row] = defaultValue(this.lane.type);
            return;
        }
        if (row === this.numbers.length) {
            const numbers = new Float64Array(row * 2);
            numbers.set(this.numbers);
            this.numbers = numbers;
        }
        this.numbers[row] = this.lane.initial;
    }

    move(from: number, to: number): void {
        this.changedAt[to] = this.changedAt[from];
        if (this.lane.number !== null) {
            this.numbers[to] = this.numbers[from];
        } else {
            this.values[to] = this.values[from];
            this.values[from] = null;
        }
    }

    numberAt(row: number): number {
        return this.numbers[row];
    }

    write(out: Writer, row: number): void {
        const { number, type } = this.lane;
        if (number !== null) writeNumber(out, number.kind, this.numbers[row]);
        else writeValue(out, type, this.values[row], this.context, 0);
    }

    /** Compares every row with its component, so that games need not mark their changes. */
    scan(rows: Rows, tick: number): void {
        const { name, axis, number } = this.lane;
        const components = rows.components;
        const last = number === null ? this.values : this.numbers;
        for (let row = 0; row < components.length; row++) {
            if (axis === null && (row = this.find(components, name, last, row)) === components.length) return;
            this.compare(rows, row, tick);
        }
    }

    /** Compares one row with its component. */
    compare(rows: Rows, row: number, tick: number): void {
        const { name, axis, number } = this.lane;
        const value = rows.components[row][name];
        if (number === null) this.setValue(rows, row, value, tick);
        else this.setNumber(rows, row, axis === null ? value : axisOf(value as Bag | null, axis), tick);
    }

    private setNumber(rows: Rows, row: number, value: unknown, tick: number): void {
        const type = this.lane.number!;
        let last = this.numbers[row];
        if (value === last && last !== 0) return;
        if (!fits(type, value)) return rows.invalid(row, this, null);
        let next = (this.numbers[row] = value);
        if (type.kind === 'f32') {
            next = Math.fround(next);
            last = Math.fround(last);
        }
        // `Object.is` spelt out, since calling it boxes both numbers.
        if (next === last ? type.integer || 1 / next === 1 / last : next !== next && last !== last) return;
        this.changedAt[row] = tick;
        rows.changed(row);
    }

    private setValue(rows: Rows, row: number, value: unknown, tick: number): void {
        const type = this.lane.type;
        try {
            if (equalValues(type, value, this.values[row])) return;
            scratch.length = 0;
            writeValue(scratch, type, value, this.context, 0);
            this.values[row] = copyValue(type, value);
        } catch (failure) {
            return rows.invalid(row, this, failure);
        }
        this.changedAt[row] = tick;
        rows.changed(row);
    }
}

function axisOf(vector: Bag | null, axis: string): unknown {
    if (!vector) return null;
    return axis === 'x' ? vector.x : axis === 'y' ? vector.y : axis === 'z' ? vector.z : vector.w;
}
