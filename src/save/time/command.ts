import type { World } from '../../core/index';
import { field, fromPlain, toPlain } from '../../schema/index';
import type { PlainOptions, Plain } from '../../schema/index';
import { badArgument, checkWorld, isWhole } from '../arguments';
import { MAX_ID } from '../format/document';

/**
 * One thing that a player or a tool does to a world. To be recorded or sent, a subclass needs `@named`, a
 * constructor that works with no arguments, and `@field` on all its data.
 */
export abstract class Command {
    /** Makes the change. */
    abstract execute(world: World): void;
}

/** A command as JSON-safe data, `{ type, fields }`, with references as entity ids. */
export function commandToPlain(command: Command): Plain {
    return plainOf(command, 'commandToPlain');
}

/**
 * Checks plain data, which may come from anyone, and makes the command that it describes.
 * @param limits Tighter limits on size and nesting, and the call that errors name.
 */
export function commandFromPlain(world: World, data: unknown, limits: PlainOptions = {}): Command {
    const call = limits.call || 'commandFromPlain';
    checkWorld(world, call);
    const readEntity = (id: Plain) => (isWhole(id, 1, MAX_ID) ? world.refTo(id) : undefined);
    return fromPlain(field.instance(Command), data ?? 'nothing', {
        path: 'command',
        ...limits,
        call,
        readEntity,
    }) as Command;
}

/** @internal */
export function plainOf(command: Command, call: string): Plain {
    if (!(command instanceof Command) || typeof command.execute !== 'function')
        throw badArgument(call, command, 'an instance of a class that extends Command');
    return toPlain(field.instance(Command), command, {
        call,
        path: 'command',
        writeEntity: (ref) => ref.eid,
    });
}
