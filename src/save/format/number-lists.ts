import type { Numbers } from './document';
import type { Shapes } from './shapes';

// A list is one byte that says how it is written, and then its values in the narrowest type that holds every
// one exactly. Typed arrays do the copying: every platform that Creator targets is little-endian.

interface Width {
    new (values: ArrayLike<number> | ArrayBuffer | number): Float64Array | Int32Array;
    readonly BYTES_PER_ELEMENT: number;
}

const WIDTHS = [
    Uint8Array,
    Int8Array,
    Uint16Array,
    Int16Array,
    Uint32Array,
    Int32Array,
    Float32Array,
    Float64Array,
] as unknown as Width[];
const RANGES = [
    [0, 0xff],
    [-0x80, 0x7f],
    [0, 0xffff],
    [-0x8000, 0x7fff],
    [0, 0xffffffff],
    [-0x80000000, 0x7fffffff],
];
const FLOAT32 = 6;
const FLOAT64 = 7;
/** With this bit, a 64-bit starting value follows the first byte, and each value is the step from the one before. */
const STEPS = 0x10;
const START_SIZE = 8;
/** Beyond this, the difference of two whole numbers may not be exact. */
const MAX_STEPPED = 4503599627370496;

export function writeList(numbers: Numbers): Uint8Array {
    const list = numbers instanceof Float64Array ? numbers : new Float64Array(numbers);
    const { code, stepCode } = survey(list);
    const stepped =
        list.length * (WIDTHS[code].BYTES_PER_ELEMENT - WIDTHS[stepCode].BYTES_PER_ELEMENT) > START_SIZE;
    const values = stepped
        ? new WIDTHS[stepCode](stepsOf(list))
        : code === FLOAT64
          ? list
          : new WIDTHS[code](list);
    const offset = stepped ? 1 + START_SIZE : 1;
    const bytes = new Uint8Array(offset + values.byteLength);
    bytes[0] = stepped ? stepCode | STEPS : code;
    if (stepped) new DataView(bytes.buffer).setFloat64(1, list[0], true);
    bytes.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), offset);
    return bytes;
}

export function readList(data: unknown, what: string, shapes: Shapes): Float64Array {
    const bytes = data instanceof Uint8Array ? data : new Uint8Array(0);
    const code = bytes[0] & ~STEPS;
    const stepped = (bytes[0] & STEPS) !== 0;
    const offset = stepped ? 1 + START_SIZE : 1;
    const size = bytes.length - offset;
    if (size < 0 || code > (stepped ? FLOAT32 - 1 : FLOAT64) || size % WIDTHS[code].BYTES_PER_ELEMENT !== 0)
        throw shapes.wrong(what, 'a list of numbers', data);
    const values = new WIDTHS[code](new Uint8Array(bytes.subarray(offset)).buffer);
    const list = values instanceof Float64Array ? values : new Float64Array(values);
    if (stepped) addUp(list, new DataView(bytes.buffer, bytes.byteOffset).getFloat64(1, true));
    return list;
}

function addUp(list: Float64Array, value: number): void {
    for (let i = 0; i < list.length; i++) list[i] = value += list[i];
}

/** The narrowest types for the values, and for the steps between them. */
function survey(list: Float64Array): { code: number; stepCode: number } {
    let min = 0;
    let max = 0;
    let minStep = 0;
    let maxStep = 0;
    for (let i = 0, last = list.length > 0 ? list[0] : 0; i < list.length; i++) {
        const value = list[i];
        if (Math.floor(value) !== value || (value === 0 && 1 / value < 0))
            return { code: floatCode(list), stepCode: FLOAT64 };
        if (value < min) min = value;
        else if (value > max) max = value;
        if (value - last < minStep) minStep = value - last;
        else if (value - last > maxStep) maxStep = value - last;
        last = value;
    }
    const code = integerCode(min, max);
    return {
        code: code === FLOAT64 ? floatCode(list) : code,
        stepCode: Math.max(max, -min) <= MAX_STEPPED ? integerCode(minStep, maxStep) : FLOAT64,
    };
}

function integerCode(min: number, max: number): number {
    const code = RANGES.findIndex((range) => min >= range[0] && max <= range[1]);
    return code < 0 ? FLOAT64 : code;
}

function floatCode(list: Float64Array): number {
    for (let i = 0; i < list.length; i++)
        if (Math.fround(list[i]) !== list[i] && list[i] === list[i]) return FLOAT64;
    return FLOAT32;
}

function stepsOf(list: Float64Array): Float64Array {
    const steps = new Float64Array(list.length);
    for (let i = 1; i < list.length; i++) steps[i] = list[i] - list[i - 1];
    return steps;
}
