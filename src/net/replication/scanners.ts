import type { Bag } from '../../schema/index';

/** @internal Tells `to` of each of `rows`, or with null of all rows, whose field is not its last value. */
export type Scanner = (
    components: Bag[],
    name: string,
    last: ArrayLike<unknown>,
    rows: number[] | null,
    to: { differs(row: number, value: unknown): void },
) => void;

// An engine speeds up `object[name]` only where that very expression always sees one name, and code cannot be
// generated on every platform. Hence the copies. Their inner loop makes no call, so that unchanged rows cost the
// least (benchmark: replicate).
// prettier-ignore
const SCANNERS: Scanner[] = [
    (c, key, last, rows, to) => { if (rows) for (const i of rows) { if (!Object.is(c[i][key], last[i])) to.differs(i, c[i][key]); } else for (let i = 0; ; i++) { while (i < c.length && Object.is(c[i][key], last[i])) i++; if (i >= c.length) return; to.differs(i, c[i][key]); } },
    (c, key, last, rows, to) => { if (rows) for (const i of rows) { if (!Object.is(c[i][key], last[i])) to.differs(i, c[i][key]); } else for (let i = 0; ; i++) { while (i < c.length && Object.is(c[i][key], last[i])) i++; if (i >= c.length) return; to.differs(i, c[i][key]); } },
    (c, key, last, rows, to) => { if (rows) for (const i of rows) { if (!Object.is(c[i][key], last[i])) to.differs(i, c[i][key]); } else for (let i = 0; ; i++) { while (i < c.length && Object.is(c[i][key], last[i])) i++; if (i >= c.length) return; to.differs(i, c[i][key]); } },
    (c, key, last, rows, to) => { if (rows) for (const i of rows) { if (!Object.is(c[i][key], last[i])) to.differs(i, c[i][key]); } else for (let i = 0; ; i++) { while (i < c.length && Object.is(c[i][key], last[i])) i++; if (i >= c.length) return; to.differs(i, c[i][key]); } },
    (c, key, last, rows, to) => { if (rows) for (const i of rows) { if (!Object.is(c[i][key], last[i])) to.differs(i, c[i][key]); } else for (let i = 0; ; i++) { while (i < c.length && Object.is(c[i][key], last[i])) i++; if (i >= c.length) return; to.differs(i, c[i][key]); } },
    (c, key, last, rows, to) => { if (rows) for (const i of rows) { if (!Object.is(c[i][key], last[i])) to.differs(i, c[i][key]); } else for (let i = 0; ; i++) { while (i < c.length && Object.is(c[i][key], last[i])) i++; if (i >= c.length) return; to.differs(i, c[i][key]); } },
    (c, key, last, rows, to) => { if (rows) for (const i of rows) { if (!Object.is(c[i][key], last[i])) to.differs(i, c[i][key]); } else for (let i = 0; ; i++) { while (i < c.length && Object.is(c[i][key], last[i])) i++; if (i >= c.length) return; to.differs(i, c[i][key]); } },
    (c, key, last, rows, to) => { if (rows) for (const i of rows) { if (!Object.is(c[i][key], last[i])) to.differs(i, c[i][key]); } else for (let i = 0; ; i++) { while (i < c.length && Object.is(c[i][key], last[i])) i++; if (i >= c.length) return; to.differs(i, c[i][key]); } },
    (c, key, last, rows, to) => { if (rows) for (const i of rows) { if (!Object.is(c[i][key], last[i])) to.differs(i, c[i][key]); } else for (let i = 0; ; i++) { while (i < c.length && Object.is(c[i][key], last[i])) i++; if (i >= c.length) return; to.differs(i, c[i][key]); } },
    (c, key, last, rows, to) => { if (rows) for (const i of rows) { if (!Object.is(c[i][key], last[i])) to.differs(i, c[i][key]); } else for (let i = 0; ; i++) { while (i < c.length && Object.is(c[i][key], last[i])) i++; if (i >= c.length) return; to.differs(i, c[i][key]); } },
    (c, key, last, rows, to) => { if (rows) for (const i of rows) { if (!Object.is(c[i][key], last[i])) to.differs(i, c[i][key]); } else for (let i = 0; ; i++) { while (i < c.length && Object.is(c[i][key], last[i])) i++; if (i >= c.length) return; to.differs(i, c[i][key]); } },
    (c, key, last, rows, to) => { if (rows) for (const i of rows) { if (!Object.is(c[i][key], last[i])) to.differs(i, c[i][key]); } else for (let i = 0; ; i++) { while (i < c.length && Object.is(c[i][key], last[i])) i++; if (i >= c.length) return; to.differs(i, c[i][key]); } },
    (c, key, last, rows, to) => { if (rows) for (const i of rows) { if (!Object.is(c[i][key], last[i])) to.differs(i, c[i][key]); } else for (let i = 0; ; i++) { while (i < c.length && Object.is(c[i][key], last[i])) i++; if (i >= c.length) return; to.differs(i, c[i][key]); } },
    (c, key, last, rows, to) => { if (rows) for (const i of rows) { if (!Object.is(c[i][key], last[i])) to.differs(i, c[i][key]); } else for (let i = 0; ; i++) { while (i < c.length && Object.is(c[i][key], last[i])) i++; if (i >= c.length) return; to.differs(i, c[i][key]); } },
    (c, key, last, rows, to) => { if (rows) for (const i of rows) { if (!Object.is(c[i][key], last[i])) to.differs(i, c[i][key]); } else for (let i = 0; ; i++) { while (i < c.length && Object.is(c[i][key], last[i])) i++; if (i >= c.length) return; to.differs(i, c[i][key]); } },
    (c, key, last, rows, to) => { if (rows) for (const i of rows) { if (!Object.is(c[i][key], last[i])) to.differs(i, c[i][key]); } else for (let i = 0; ; i++) { while (i < c.length && Object.is(c[i][key], last[i])) i++; if (i >= c.length) return; to.differs(i, c[i][key]); } },
];

const byName = new Map<string, Scanner>();

/** @internal The scanner for a field name. The first names get one each, and the rest share the last. */
export function scannerOf(name: string): Scanner {
    if (!byName.has(name)) byName.set(name, SCANNERS[Math.min(byName.size, SCANNERS.length - 1)]);
    return byName.get(name)!;
}
