import type { World } from '../../core/index';
import { Timeline } from '../../save/index';
import type { Command } from '../../save/index';
import { Signal } from '../../support/index';
import type { Peer } from '../types';
import type { CommandClass, CommandTable } from './commands';

/** The settings of lockstep. Both sides can share one object. */
export interface LockstepOptions {
    /** How many ticks there are a second. */
    tickRate: number;
    /** Runs one tick, after its commands: usually `() => root.execute(1 / tickRate)`. */
    step(tick: number): void;
    /** The commands that players may send. The server sets a field called `playerId` to the sender's. */
    commands: ReadonlyArray<CommandClass>;
    /** The commands that only the server may issue. */
    serverCommands?: ReadonlyArray<CommandClass>;
    /** Server: returns false to ignore a player's command. */
    allow?(command: Command, sender: Peer): boolean;
    /** The ticks between two checksums. Default 10. */
    checksumInterval?: number;
    /** How many past ticks the timeline keeps at least. Default 3,600; `Infinity` keeps a replay of the whole game. */
    history?: number;
}

/** A client whose world has parted from the server's. */
export interface Desync {
    /** The first checked tick before which the two differed. */
    readonly tick: number;
    readonly peerId: number;
    /** The server's checksum. */
    readonly expected: number;
    /** The client's checksum. */
    readonly actual: number;
}

/** @internal The first byte of a lockstep packet. */
export enum Kind {
    Snapshot = 0,
    Tick = 1,
    Desync = 2,
    Command = 3,
    Checksum = 4,
}

/** @internal The most ticks that one update runs, so that a side which has fallen behind still draws frames. */
export const MAX_TICKS_AN_UPDATE = 30;

/** @internal What the two sides of lockstep have in common. */
export interface Game {
    readonly world: World;
    readonly options: LockstepOptions;
    readonly table: CommandTable;
    readonly checksumInterval: number;
    readonly history: number;
    readonly onDesync: Signal<Desync>;
}

/** @internal A timeline that starts at the world as it is now. */
export function startTimeline({ world, options, checksumInterval }: Game, startTick: number): Timeline {
    return new Timeline(world, (tick) => options.step(tick), { startTick, checksumInterval });
}

/** @internal */
export function trim(timeline: Timeline, { history }: Game): void {
    if (timeline.tick - timeline.start > history) timeline.forget(timeline.tick - history);
}
