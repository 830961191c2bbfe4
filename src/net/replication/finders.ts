import type { Bag } from '../../schema/index';

/** @internal The first row from `row` on whose field is not its last value, or else the number of rows. */
export type Finder = (components: Bag[], name: string, last: ArrayLike<unknown>, row: number) => number;

// An engine speeds up `object[name]` only where that very expression always sees one name, and code cannot be
// generated on every platform. Hence the copies (benchmark: replicate).
// prettier-ignore
const FINDERS: Finder[] = [
    (c, name, last, i) => { while (i < c.length && Object.is(c[i][name], last[i])) i++; return i; },
    (c, name, last, i) => { while (i < c.length && Object.is(c[i][name], last[i])) i++; return i; },
    (c, name, last, i) => { while (i < c.length && Object.is(c[i][name], last[i])) i++; return i; },
    (c, name, last, i) => { while (i < c.length && Object.is(c[i][name], last[i])) i++; return i; },
    (c, name, last, i) => { while (i < c.length && Object.is(c[i][name], last[i])) i++; return i; },
    (c, name, last, i) => { while (i < c.length && Object.is(c[i][name], last[i])) i++; return i; },
    (c, name, last, i) => { while (i < c.length && Object.is(c[i][name], last[i])) i++; return i; },
    (c, name, last, i) => { while (i < c.length && Object.is(c[i][name], last[i])) i++; return i; },
    (c, name, last, i) => { while (i < c.length && Object.is(c[i][name], last[i])) i++; return i; },
    (c, name, last, i) => { while (i < c.length && Object.is(c[i][name], last[i])) i++; return i; },
    (c, name, last, i) => { while (i < c.length && Object.is(c[i][name], last[i])) i++; return i; },
    (c, name, last, i) => { while (i < c.length && Object.is(c[i][name], last[i])) i++; return i; },
    (c, name, last, i) => { while (i < c.length && Object.is(c[i][name], last[i])) i++; return i; },
    (c, name, last, i) => { while (i < c.length && Object.is(c[i][name], last[i])) i++; return i; },
    (c, name, last, i) => { while (i < c.length && Object.is(c[i][name], last[i])) i++; return i; },
    (c, name, last, i) => { while (i < c.length && Object.is(c[i][name], last[i])) i++; return i; },
];

const byName = new Map<string, Finder>();

/** @internal The finder for a field name. The first names get one each, and the rest share the last. */
export function finderOf(name: string): Finder {
    if (!byName.has(name)) byName.set(name, FINDERS[Math.min(byName.size, FINDERS.length - 1)]);
    return byName.get(name)!;
}
