import { copyValue, defaultValue, equalValues } from '../../schema/index';
import { fits, writeNumber, writeValue } from '../wire/codec';
import type { Bag, Context } from '../wire/codec';
import { Writer } from '../wire/writer';
import { finderOf } from './finders';
import type { Finder } from './finders';
import type { Lane } from './marks';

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
        if (this.lane.number === null) this.scanValues(rows, tick);
        else if (this.lane.axis === null) this.scanNumbers(rows, tick);
        else this.scanAxis(rows, tick);
    }

    private scanNumbers(rows: Rows, tick: number): void {
        const { numbers, find } = this;
        const name = this.lane.name;
        const components = rows.components;
        for (let row = 0; (row = find(components, name, numbers, row)) < components.length; row++)
            this.setNumber(rows, row, components[row][name], tick);
    }

    private scanAxis(rows: Rows, tick: number): void {
        const { name, axis } = this.lane;
        const components = rows.components;
        for (let row = 0; row < components.length; row++) {
            const vector = components[row][name] as Bag | null;
            const value = !vector
                ? null
                : axis === 'x'
                  ? vector.x
                  : axis === 'y'
                    ? vector.y
                    : axis === 'z'
                      ? vector.z
                      : vector.w;
            if (!Object.is(value, this.numbers[row])) this.setNumber(rows, row, value, tick);
        }
    }

    private setNumber(rows: Rows, row: number, value: unknown, tick: number): void {
        const type = this.lane.number!;
        if (!fits(type, value)) return rows.invalid(row, this, null);
        const last = this.numbers[row];
        this.numbers[row] = value;
        const same =
            type.kind === 'f32'
                ? Object.is(Math.fround(value), Math.fround(last))
                : type.integer
                  ? value === last
                  : Object.is(value, last);
        if (same) return;
        this.changedAt[row] = tick;
        rows.changed(row);
    }

    private scanValues(rows: Rows, tick: number): void {
        const { values, find } = this;
        const { name, type } = this.lane;
        const components = rows.components;
        for (let row = 0; (row = find(components, name, values, row)) < components.length; row++) {
            const value = components[row][name];
            try {
                if (equalValues(type, value, values[row])) continue;
                scratch.length = 0;
                writeValue(scratch, type, value, this.context, 0);
                values[row] = copyValue(type, value);
            } catch (failure) {
                rows.invalid(row, this, failure);
                continue;
            }
            this.changedAt[row] = tick;
            rows.changed(row);
        }
    }
}
