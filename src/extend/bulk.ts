import { Stack } from '../core/collections';
import { checkCount, describe, EcsError, rethrow } from '../core/errors';
import type { Failure } from '../core/errors';
import { Group } from '../core/groups/group';
import { addType, checkParts } from '../core/storage/adding';
import { Kind } from '../core/storage/archetypes';
import type { Column } from '../core/storage/column';
import { createWith } from '../core/storage/creating';
import { edgeOf } from '../core/storage/moving';
import { destroy, removeType } from '../core/storage/removing';
import { MAX_ENTITIES } from '../core/storage/slots';
import type { Store } from '../core/storage/store';
import type { ComponentType } from '../core/types/component';
import { typeOf } from '../core/types/registry';
import type { World } from '../core/world/world';
import { anyWatched, enterMany, isSilent, leaveMany } from './bulk-members';

// Each call here has the result of the same calls made entity by entity. Where no user code would run
// (no component objects, no observers), it changes a stretch of like entities in a few tight loops instead.

/** Lists of slots for the calls under way, kept for reuse up to this length. */
const MAX_KEPT_LIST = 65536;
const spareLists = new Stack<Int32Array>();

/**
 * Creates `count` entities with the same types.
 * @param then Gets their slots in order of creation, as the first `count` values. The slots stay pinned while it runs.
 */
export function spawnSlots(
    world: World,
    count: number,
    types: ComponentType[],
    then?: (slots: Int32Array, count: number) => void,
): void {
    const store = world.$store;
    checkCount(count, MAX_ENTITIES, 'spawn');
    if (!Array.isArray(types))
        throw new EcsError(
            'BAD_ARGUMENT',
            `spawn(): got ${describe(types)}. Pass an array of component classes and tags.`,
        );
    for (let i = 0; i < types.length; i++) typeOf(types[i], 'spawn');
    checkParts(store, null, types, 'spawn');
    store.slots.checkRoom(count);
    const slots = begin(store, count);
    try {
        store.archetypes.sweepIfLarge();
        let kind: number = Kind.Empty;
        for (let i = 0; i < types.length; i++) {
            const column = store.column(typeOf(types[i]));
            const edge = column.edges[kind] || store.archetypes.link(kind, column);
            if (edge.adds) kind = column.targets[kind]!;
        }
        const archetype = store.archetypes.all[kind];
        if (archetype.objects.length === 0 && !anyWatched(archetype.groups))
            spawnPlain(store, slots, count, kind);
        else for (let i = 0; i < count; i++) slots[i] = createWith(store, types, 'spawn').$slot;
        if (then) then(slots, count);
    } finally {
        end(store, slots);
    }
}

/** Destroys every entity that is in the group now. */
export function destroyAll(group: Group): void {
    const store = storeOf(group, 'destroyAll');
    const count = group.count;
    const slots = beginWith(store, group);
    let failure: Failure = null;
    for (let from = 0, to = 1; from < count; from = to++) {
        const kind = store.slots.kinds[slots[from]];
        if (kind === Kind.Dead) continue;
        const archetype = store.archetypes.all[kind];
        if (archetype.objects.length === 0 && !anyWatched(archetype.groups) && !mayRunUserCode(store)) {
            to = rekind(store, slots, from, count, Kind.Dead);
            for (let i = 0; i < archetype.groups.length; i++) leaveMany(archetype.groups[i], slots, from, to);
            retirePlain(store, slots, from, to);
            continue;
        }
        try {
            destroy(store, slots[from], 'destroyed');
        } catch (error) {
            failure = failure || { error };
        }
    }
    end(store, slots);
    rethrow(failure);
}

/** Adds a component or a tag to every entity that is in the group now and lacks it. */
export function addToAll(group: Group, type: ComponentType): void {
    const store = storeOf(group, 'addToAll');
    const column = store.column(typeOf(type, 'addToAll'));
    column.checkCanNew('addToAll');
    toggleAll(store, group, column, true);
}

/** Removes a component or a tag from every entity that is in the group now. */
export function removeFromAll(group: Group, type: ComponentType): void {
    const store = storeOf(group, 'removeFromAll');
    toggleAll(store, group, store.column(typeOf(type, 'removeFromAll')), false);
}

function toggleAll(store: Store, group: Group, column: Column, adds: boolean): void {
    const count = group.count;
    const slots = beginWith(store, group);
    let failure: Failure = null;
    for (let from = 0, to = 1; from < count; from = to++) {
        const slot = slots[from];
        if (store.slots.kinds[slot] === Kind.Dead || store.has(slot, column.id) === adds) continue;
        const edge = edgeOf(store, slot, column);
        if (isSilent(store, column, edge)) {
            to = rekind(store, slots, from, count, column.targets[store.slots.kinds[slot]]!);
            if (adds && column.storage !== null) column.storage.addMany(slots, from, to);
            for (let i = 0; i < edge.exits.length; i++) leaveMany(edge.exits[i], slots, from, to);
            for (let i = 0; i < edge.enters.length; i++) enterMany(edge.enters[i], slots, from, to);
            continue;
        }
        try {
            if (adds) addType(store, store.entityAt(slot), column);
            else removeType(store, store.entityAt(slot), column, true);
        } catch (error) {
            failure = failure || { error };
        }
    }
    end(store, slots);
    rethrow(failure);
}

/** Whether destroying an entity with no component objects could still call a `reset()` or an observer. */
function mayRunUserCode(store: Store): boolean {
    return store.pool.hasSubclasses || store.detached.count > 0 || store.notifier.top > 0;
}

/** Gives archetype `kind` to the stretch of like entities that starts at `from`, and returns where it ends. */
function rekind(store: Store, slots: Int32Array, from: number, count: number, kind: number): number {
    const kinds = store.slots.kinds;
    const old = kinds[slots[from]];
    let to = from;
    while (to < count && kinds[slots[to]] === old) kinds[slots[to++]] = kind;
    return to;
}

function spawnPlain(store: Store, slots: Int32Array, count: number, kind: number): void {
    const table = store.slots;
    const reused = Math.min(count, table.freeCount);
    const free = table.free;
    const top = table.freeCount - 1;
    for (let i = 0; i < reused; i++) slots[i] = free[top - i];
    table.freeCount -= reused;
    for (let i = reused; i < count; i++) slots[i] = table.append();

    const kinds = table.kinds;
    const eids = table.eids;
    const firstEid = table.nextEid;
    for (let i = 0; i < count; i++) {
        kinds[slots[i]] = kind;
        eids[slots[i]] = firstEid + i;
    }
    table.nextEid += count;
    table.live += count;
    if (table.table !== null) for (let i = 0; i < count; i++) table.index(slots[i]);

    const archetype = store.archetypes.all[kind];
    for (let i = 0; i < archetype.columns.length; i++) {
        const storage = archetype.columns[i].storage;
        if (storage !== null) storage.addMany(slots, 0, count);
    }
    for (let i = 0; i < archetype.groups.length; i++) enterMany(archetype.groups[i], slots, 0, count);
}

function retirePlain(store: Store, slots: Int32Array, from: number, to: number): void {
    const eids = store.slots.eids;
    const retired = store.retired;
    let size = store.retiredCount;
    for (let i = from; i < to; i++) eids[(retired[size++] = slots[i])] = 0;
    store.retiredCount = size;
    store.slots.live -= to - from;
}

function storeOf(group: Group, call: string): Store {
    if (group instanceof Group) return group.$members.store;
    throw new EcsError(
        'BAD_ARGUMENT',
        `${call}(): ${describe(group)} is not a group. Pass world.createGroup(matcher).`,
    );
}

/** Pins the slots, and lends a list with room for `count`. */
function begin(store: Store, count: number): Int32Array {
    if (store.pins > 0) store.settle(0);
    store.pin(0, null);
    const list = spareLists.size > 0 ? spareLists.items[--spareLists.size] : null;
    return list !== null && list.length >= count
        ? list
        : new Int32Array(count > MAX_KEPT_LIST / 2 ? count : count * 2);
}

/** The same, with the group's slots in the list. */
function beginWith(store: Store, group: Group): Int32Array {
    const members = group.$members;
    const slots = begin(store, members.count);
    const list = members.list;
    for (let at = members.head, end = members.end, size = 0; at < end; at++)
        if (list[at] !== 0) slots[size++] = list[at];
    return slots;
}

function end(store: Store, slots: Int32Array): void {
    if (slots.length <= MAX_KEPT_LIST) spareLists.push(slots);
    store.unpin();
}
