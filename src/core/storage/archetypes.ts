import { setPadded } from '../collections';
import type { Members } from '../groups/members';
import type { Column } from './column';
import { maskHas, maskOf } from './mask';
import type { Mask } from './mask';
import type { Slots } from './slots';

/** @internal The archetypes that every world has. */
export const enum Kind {
    Dead = 0,
    Empty = 1,
}

/** The cache is swept when it has grown by about this many machine words. */
const SWEEP_BUDGET = 1 << 21;
const ARCHETYPE_COST = 64;
const EDGE_COST = 12;

const NO_GROUPS: Members[] = [];

/** @internal One combination of types, and the groups that an entity with exactly these belongs to. */
export class Archetype {
    readonly mask: Mask;
    /** Those of its columns that hold an object per entity. */
    readonly objects: Column[];
    groups: Members[] = NO_GROUPS;

    constructor(
        readonly key: string,
        /** In the order of their ids. */
        readonly columns: Column[],
    ) {
        this.mask = maskOf(columns.map(idOf));
        this.objects = columns.every(holdsObjects) ? columns : columns.filter(holdsObjects);
    }
}

/** @internal What adding one absent type, or removing one present type, does to an entity of one archetype. */
export class Edge {
    constructor(
        readonly adds: boolean,
        readonly to: number,
        readonly exits: Members[],
        readonly enters: Members[],
    ) {}
}

/**
 * @internal The graph of one world's archetypes. It is only a cache of membership changes: no component data
 * depends on it, so it can be thrown away when random combinations of tags make it large.
 */
export class Archetypes {
    all: Archetype[] = [new Archetype('dead', []), new Archetype('', [])];
    private byKey = new Map<string, number>().set('', Kind.Empty);
    /** The `onlyOf` groups, which any type can affect. */
    private readonly exact: Members[] = [];
    private budget = SWEEP_BUDGET;

    constructor(
        private readonly slots: Slots,
        private readonly columns: (Column | null)[],
    ) {}

    /** The edge from archetype `from` along `column`. */
    link(from: number, column: Column): Edge {
        const source = this.all[from];
        const adds = !maskHas(source.mask, column.id);
        const columns = adds
            ? source.columns.concat(column).sort(byId)
            : source.columns.filter((other) => other !== column);
        const key = columns.map(idOf).join();
        let to = this.byKey.get(key);
        if (to === undefined) to = this.add(new Archetype(key, columns), source, column);
        const before = source.groups;
        const after = this.all[to].groups;
        this.budget -= EDGE_COST + Math.max(0, from - column.edges.length);
        return setPadded(
            column.edges,
            from,
            new Edge(adds, to, difference(before, after), difference(after, before)),
        );
    }

    /** Enters a new group in every archetype that matches it. */
    addGroup(members: Members): void {
        const rules = members.rules;
        if (rules.only) this.exact.push(members);
        for (let kind = Kind.Empty; kind < this.all.length; kind++) {
            const archetype = this.all[kind];
            if (!rules.test(archetype.mask, archetype.columns.length)) continue;
            if (archetype.groups === NO_GROUPS) archetype.groups = [members];
            else archetype.groups.push(members);
        }
        for (const column of this.columns) {
            if (column && (rules.only || rules.ids.indexOf(column.id) >= 0)) column.edges = [null];
        }
    }

    /** Sweeps if the cache has outgrown its budget. Archetype numbers change, so call it before reading any. */
    sweepIfLarge(): void {
        if (this.budget < 0) this.sweep();
    }

    /** Forgets every edge, and every archetype that no entity has. */
    sweep(): void {
        const kinds = this.slots.kinds;
        const old = this.all;
        const renumbered = new Int32Array(old.length);
        const all = (this.all = old.slice(0, 2));
        this.byKey = new Map<string, number>().set('', Kind.Empty);
        for (let slot = 1, count = this.slots.eids.length; slot < count; slot++) {
            const kind = kinds[slot];
            if (kind <= Kind.Empty) continue;
            if (renumbered[kind] === 0)
                this.byKey.set(old[kind].key, (renumbered[kind] = all.push(old[kind]) - 1));
            kinds[slot] = renumbered[kind];
        }
        for (const column of this.columns) if (column) column.edges = [null];
        this.budget = SWEEP_BUDGET + all.length * ARCHETYPE_COST;
    }

    /** Only the groups that name the toggled type, and the `onlyOf` groups, can differ from its neighbour's. */
    private add(archetype: Archetype, neighbour: Archetype, toggled: Column): number {
        const matches = (members: Members): boolean =>
            members.rules.test(archetype.mask, archetype.columns.length);
        let groups = neighbour.groups.filter(matches);
        for (const members of toggled.mentions.concat(this.exact)) {
            if (matches(members) && groups.indexOf(members) < 0) groups = groups.concat(members);
        }
        archetype.groups = groups.sort(byId);
        this.budget -= ARCHETYPE_COST + archetype.mask.length + groups.length;
        this.byKey.set(archetype.key, this.all.length);
        return this.all.push(archetype) - 1;
    }
}

function difference(groups: Members[], others: Members[]): Members[] {
    let found = NO_GROUPS;
    for (const members of groups) if (others.indexOf(members) < 0) found = found.concat(members);
    return found;
}

function idOf(column: Column): number {
    return column.id;
}

function byId(a: { id: number }, b: { id: number }): number {
    return a.id - b.id;
}

function holdsObjects(column: Column): boolean {
    return column.holdsObjects;
}
