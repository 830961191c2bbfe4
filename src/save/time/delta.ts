import type { EntityClass, Matcher, ResourceClass, TypeInfo, World } from '../../core/index';
import { slotOfEid } from '../../extend/index';
import type { WorldLayout } from '../../extend/index';
import { findChanges } from '../state/changes';
import type { Row } from '../state/changes';
import type { Column } from '../state/column';
import { LayoutEdit } from '../state/layout-edit';
import { withObjects } from '../state/reading';
import type { SavedResource } from '../state/resources';
import type { State, Subject, Table } from '../state/table';
import { afterLoad, runAll, Writer } from '../state/writing';
import { blend } from './blend';

/** One direction of a change: what to do to a world to get to one side of it from the other. */
export interface Patch {
    readonly destroy: number[];
    readonly create: { eid: number; slot: number; Class: EntityClass | undefined }[];
    readonly remove: { eid: number; subject: Subject }[];
    readonly write: Write[];
    /** For each group, the entities that have another place on this side, with the id that each follows (0 for none). */
    readonly places: { matcher: Matcher; follows: Map<number, number> }[];
}

/** Some fields of one object. Its row is in a table that holds the changed rows alone. */
interface Write extends Row {
    readonly eid: number;
    /** The same object on the other side, or null if that lacks it. */
    readonly from: Row | null;
    readonly columns: number[];
}

/** The patches to `a` and to `b`, or null if the two are equal. They keep nothing of the states but what differs. */
export function findPatches(world: World, a: State, b: State): [Patch, Patch] | null {
    const { onlyInA, onlyInB, rows } = findChanges(world, a, b);
    if (onlyInA.length + onlyInB.length + rows.length === 0) return null;
    const kept = { a: extract(rows.map(({ a }) => a)), b: extract(rows.map(({ b }) => b)) };
    const patchTo = (
        side: 'a' | 'b',
        to: WorldLayout,
        from: WorldLayout,
        gained: number[],
        lost: number[],
    ): Patch => {
        const other = side === 'a' ? 'b' : 'a';
        const write: Write[] = [];
        rows.forEach(({ eid, columns }, i) => {
            const row = kept[side][i];
            if (row !== null) write.push({ ...row, eid, from: kept[other][i], columns });
        });
        return {
            destroy: lost.map((slot) => from.eids[slot]),
            create: gained.map((slot) => ({ eid: to.eids[slot], slot, Class: to.classes.get(slot) })),
            remove: rows
                .filter((change) => change[side] === null)
                .map((change) => ({ eid: change.eid, subject: subjectOf(change[other]!.table) })),
            write,
            places: findPlaces(to, from),
        };
    };
    return [
        patchTo('a', a.layout, b.layout, onlyInA, onlyInB),
        patchTo('b', b.layout, a.layout, onlyInB, onlyInA),
    ];
}

function subjectOf({ role, name, Class, type, fields }: Subject): Subject {
    return { role, name, Class, type, fields };
}

/** Copies rows into tables of their own. */
function extract(rows: (Row | null)[]): (Row | null)[] {
    const picked = new Map<Table, number[]>();
    const indexes = rows.map(
        (at) => at && (picked.get(at.table) || picked.set(at.table, []).get(at.table)!).push(at.row) - 1,
    );
    const copies = new Map<Table, Table>();
    picked.forEach((list, table) => {
        const pick = ({ name, form, lists, values }: Column): Column => ({
            name,
            form,
            lists: lists.map((numbers) => Float64Array.from(list, (row) => numbers[row])),
            values: form === 'value' ? list.map((row) => values[row]) : [],
        });
        copies.set(table, {
            ...subjectOf(table),
            slots: new Int32Array(0),
            columns: table.columns.map(pick),
        });
    });
    return rows.map((at, i) => at && { table: copies.get(at.table)!, row: indexes[i]! });
}

function findPlaces(to: WorldLayout, from: WorldLayout): Patch['places'] {
    const places: Patch['places'] = [];
    const positions = new Int32Array(Math.max(to.eids.length, from.eids.length));
    for (const { matcher, order } of to.groups) {
        const other = from.groups.find((group) => group.matcher.key === matcher.key);
        if (other === undefined) continue;
        const there = other.order;
        for (let at = 0; at < there.length; at++) positions[there[at]] = at;
        // Going backwards, the members that stand in the same order on both sides are left alone.
        const follows = new Map<number, number>();
        for (let at = order.length - 1, limit = there.length; at >= 0; at--) {
            const slot = order[at];
            if (
                there[positions[slot]] === slot &&
                from.eids[slot] === to.eids[slot] &&
                positions[slot] < limit
            )
                limit = positions[slot];
            else follows.set(to.eids[slot], at === 0 ? 0 : to.eids[order[at - 1]]);
        }
        if (follows.size > 0) places.push({ matcher, follows });
    }
    return places;
}

/** Applies a patch. What the world has lost since it was made, such as an entity that died, is passed over. */
export function applyPatch(world: World, patch: Patch, call: string): void {
    const resources = patch.write
        .filter(({ table }) => table.role === 'resource')
        .map(({ table }) => world.resource(table.Class as unknown as ResourceClass<SavedResource>));
    // The fields that the patch leaves alone must be up to date before `onAfterLoad` reads them.
    for (const resource of resources) if (resource.onBeforeSave) resource.onBeforeSave();

    const edit = new LayoutEdit(world);
    const layout = edit.layout;
    const moved = new Map<number, number>();
    const slotOf = (eid: number): number => moved.get(eid) ?? slotOfEid(world, eid);
    for (const eid of patch.destroy) {
        if (slotOf(eid) !== 0) edit.destroy(slotOf(eid));
        moved.set(eid, 0);
    }
    for (const { eid, slot, Class } of patch.create)
        if (slotOf(eid) === 0) moved.set(eid, edit.create(eid, Class, slot));

    const aside = new Map(
        layout.setAside.map((holding): [string, typeof holding] => [
            `${holding.slot} ${holding.type.id}`,
            holding,
        ]),
    );
    const setPart = (slot: number, { role, type }: Subject, present: boolean): void => {
        if (slot === 0 || type === null) return;
        if (role === 'component') edit.setType(slot, type, present);
        else if (present) aside.set(`${slot} ${type.id}`, { slot, type });
        else aside.delete(`${slot} ${type.id}`);
    };
    const hasPart = (slot: number, role: string, type: TypeInfo): boolean =>
        role === 'component'
            ? edit.has(slot, type)
            : aside.has(`${slot} ${type.id}`) && !edit.has(slot, type);
    for (const { eid, subject } of patch.remove) setPart(slotOf(eid), subject, false);
    for (const { eid, table, from } of patch.write) if (from === null) setPart(slotOf(eid), table, true);
    layout.setAside = Array.from(aside.values());
    for (const { matcher, follows } of patch.places) {
        const group = layout.groups.find((other) => other.matcher.key === matcher.key);
        if (group !== undefined) group.order = placed(group.order, follows, slotOf);
    }

    const writer = new Writer(world, false);
    const write = ({ eid, table, row, from, columns }: Write): void => {
        const slot = slotOf(eid);
        if (
            columns.length === 0 ||
            (eid !== 0 && slot === 0) ||
            (table.type && !hasPart(slot, table.role, table.type))
        )
            return;
        withObjects(world, table, Int32Array.of(slot), ([target]) => {
            for (const index of columns) {
                const field = table.fields[index];
                const column = table.columns[index];
                if (from === null || column.form !== 'value') writer.cell(table, field, target, column, row);
                else {
                    const { name, type } = field;
                    const base = from.table.columns[index].values[from.row];
                    writer.value(target, name, type, blend(type, target[name], base, column.values[row]));
                }
            }
        });
    };
    edit.commit(call, () =>
        runAll(patch.write.map((entry) => () => write(entry)).concat(resources.map(afterLoad))),
    );
}

/** An order in which each of the given entities stands behind the one that it follows, where that is still there. */
function placed(
    order: Int32Array,
    follows: Map<number, number>,
    slotOf: (eid: number) => number,
): Int32Array {
    const followers = new Map<number, number>();
    const moving = new Set<number>();
    follows.forEach((leader, eid) => {
        if (slotOf(eid) === 0 || (leader !== 0 && slotOf(leader) === 0)) return;
        followers.set(slotOf(leader), slotOf(eid));
        moving.add(slotOf(eid));
    });
    const result: number[] = [];
    const addFollowers = (slot: number): void => {
        for (let next = followers.get(slot); next !== undefined; next = followers.get(next))
            result.push(next);
    };
    addFollowers(0);
    order.forEach((slot) => {
        if (moving.has(slot)) return;
        result.push(slot);
        addFollowers(slot);
    });
    return new Int32Array(result);
}
