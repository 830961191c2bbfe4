import type { World } from '../../core/index';
import { checkRestorable } from '../../extend/index';
import { badArgument, checkWorld } from '../arguments';
import { readState } from './reading';
import type { State } from './table';
import { writeState } from './writing';

/**
 * A stretch of a world's life in which no id was taken back. Once the id counter has been turned back, the
 * ids from there on may name other entities than they do in an older snapshot.
 */
interface Era {
    readonly world: World;
    next: Era | null;
    /** The least id that the end of this era took back. */
    sharedBelow: number;
}

const eras = new WeakMap<World, Era>();

/** A world's state at one moment, in memory. It comes from {@link capture} and goes to {@link restore}. */
export class Snapshot {
    /** @internal Null after a capture into it has failed. */
    $state: State | null = null;
    /** @internal */
    $era: Era | null = null;

    /** @internal */
    constructor() {}
}

/**
 * Copies a world's state, for {@link restore}.
 * @param reuse A snapshot that is no longer needed. It is overwritten and returned, which spares the collector.
 */
export function capture(world: World, reuse?: Snapshot): Snapshot {
    checkWorld(world, 'capture');
    if (reuse !== undefined && !(reuse instanceof Snapshot))
        throw badArgument('capture', reuse, 'a snapshot, or nothing');
    const snapshot = reuse || new Snapshot();
    const spare = snapshot.$state || undefined;
    snapshot.$state = null;
    snapshot.$state = readState(world, { call: 'capture', copy: true, spare });
    snapshot.$era = eraOf(world);
    return snapshot;
}

/** Turns a world back to a snapshot, in place: an entity that exists on both sides keeps its objects. */
export function restore(world: World, snapshot: Snapshot): void {
    checkWorld(world, 'restore');
    if (!(snapshot instanceof Snapshot) || snapshot.$state === null)
        throw badArgument('restore', snapshot, 'what capture() returned');
    checkRestorable(world, 'restore');
    const isOwn = snapshot.$era!.world === world;
    let keepBelow = isOwn ? snapshot.$state.layout.nextEid : 0;
    for (let era = snapshot.$era!; era.next !== null; era = era.next)
        keepBelow = Math.min(keepBelow, era.sharedBelow);
    endEra(world, keepBelow);
    writeState(world, snapshot.$state, 'restore', keepBelow, false);
    if (isOwn) snapshot.$era = eraOf(world);
}

/** @internal Notes that the ids from `sharedBelow` on are about to change their meaning. */
export function endEra(world: World, sharedBelow: number): void {
    const era = eraOf(world);
    era.sharedBelow = sharedBelow;
    eras.set(world, (era.next = { world, next: null, sharedBelow: Infinity }));
}

/** @internal An object that stays the same until the world is next loaded or restored. */
export function eraOf(world: World): Era {
    let era = eras.get(world);
    if (era === undefined) eras.set(world, (era = { world, next: null, sharedBelow: Infinity }));
    return era;
}
