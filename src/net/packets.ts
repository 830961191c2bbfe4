import { EcsError } from '../core/index';
import { isRedefinitionAllowed } from '../extend/index';
import { named, nameOf } from '../schema/index';
import { checkFunction } from '../support/index';
import { badArgument } from './limits';

/** A packet class. The receiver makes its instances with no arguments. */
export type PacketClass<T extends object = object> = new () => T;

/** Who may send a packet. */
export type Direction = 'toServer' | 'toClient' | 'both';

/** How a packet travels. */
export interface SendOptions {
    /** False lets it be lost or overtaken. Default true. */
    reliable?: boolean;
    /** True lets it wait for the next `flush()`, to share one message with others. Default false. */
    bufferable?: boolean;
}

/** A packet's direction, and how it travels unless a call says otherwise. */
export interface PacketOptions extends SendOptions {
    direction: Direction;
}

/** @internal */
export interface PacketType {
    readonly name: string;
    readonly ctor: PacketClass;
    readonly direction: Direction;
    readonly reliable: boolean;
    readonly bufferable: boolean;
}

const byName = new Map<string, PacketType>();

/**
 * Registers a class as a packet, whose `@field`s are what is sent. It also names the class, as `@named` does.
 * Also a plain call: `packet('Chat', { direction: 'both' })(Chat)`.
 */
export function packet(name: string, options: PacketOptions): (ctor: PacketClass, context?: unknown) => void {
    if (typeof name !== 'string' || name === '')
        throw badArgument('packet', 'the name is missing. Pass a string');
    if (!options || ['toServer', 'toClient', 'both'].indexOf(options.direction) < 0)
        throw badArgument('packet', `"${name}" needs a direction: 'toServer', 'toClient' or 'both'`);
    return (ctor) => {
        checkFunction(ctor, 'packet');
        const holder = byName.get(name) || packetTypes().find((type) => type.ctor === ctor);
        if (holder && !(isRedefinitionAllowed() && holder.name === name)) {
            throw new EcsError(
                'PACKET_TAKEN',
                `packet('${name}'): this name or class is already registered, as "${holder.name}". Give each packet a class and a name of its own.`,
            );
        }
        if (nameOf(ctor) === undefined) named(name)(ctor);
        const { direction, reliable, bufferable } = options;
        byName.set(name, { name, ctor, direction, reliable: reliable !== false, bufferable: !!bufferable });
    };
}

/** @internal The types of these classes, or of all, sorted by name: the order in which they get their ids. */
export function packetTypes(classes?: ReadonlyArray<PacketClass>, call = 'packet'): PacketType[] {
    const all = Array.from(byName.values()).sort((a, b) => (a.name < b.name ? -1 : 1));
    if (!classes) return all;
    for (const ctor of classes) if (!all.some((type) => type.ctor === ctor)) throw unknownPacket(call, ctor);
    return all.filter((type) => classes.indexOf(type.ctor) >= 0);
}

/** @internal */
export function unknownPacket(call: string, ctor: unknown): EcsError {
    return new EcsError(
        'UNKNOWN_PACKET',
        `${call}(): ${typeof ctor === 'function' ? `class ${ctor.name}` : String(ctor)} is not a packet of this network. Mark the class with @packet before the network is made, and list it in the option "packets" if you give that.`,
    );
}
