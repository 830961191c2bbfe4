import type { Command } from '../../save/index';
import type { NoArgClass } from '../../schema/index';
import type { Peer } from '../peer';

/** The settings of lockstep. Both sides can share one object. */
export interface LockstepOptions {
    /** How many ticks there are a second. */
    tickRate: number;
    /** Runs one tick, after its commands: usually `() => root.execute(1 / tickRate)`. */
    step(tick: number): void;
    /** The `@named` commands that players may send. The server sets a field called `playerId` to the sender's. */
    commands: ReadonlyArray<NoArgClass<Command>>;
    /** The commands that only the server may issue. Default none. */
    serverCommands?: ReadonlyArray<NoArgClass<Command>>;
    /** Server: returns false to ignore a player's command. By default all are allowed. */
    allow?(command: Command, sender: Peer): boolean;
    /** The ticks between two checksums. Default 10; 0 for none. */
    checksumTicks?: number;
    /** How many past ticks the timeline keeps at least. Default 3,600; `Infinity` keeps a replay of the whole game. */
    historyTicks?: number;
}
