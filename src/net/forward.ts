import type { Entity, Unsubscribe } from '../core/index';
import { fieldsOf } from '../schema/index';
import { badArgument } from './limits';
import type { Network } from './network';
import type { PacketClass } from './packets';
import type { Peer } from './types';

/** Where packets can be forwarded: an event bus or a message writer of `creator-ecs/gameplay`, or your own like them. */
export type Destination<T> = { emit(packet: T): unknown } | { sendCopy(packet: T, target?: Entity): unknown };

/** What to add to a forwarded packet. */
export interface ForwardOptions<T> {
    /** A number field that is overwritten with the sender's `playerId`, whatever the sender put there. */
    sender?: keyof T & string;
    /** For messages: the entity that each is about. Null drops the packet. */
    target?(packet: T, sender: Peer): Entity | null | undefined;
}

/** Passes each packet of a class that this network receives on to an event bus, or into ECS messages. */
export function forward<T extends object>(
    network: Network,
    type: PacketClass<T>,
    to: Destination<T>,
    options: ForwardOptions<T> = {},
): Unsubscribe {
    const { sender: key, target } = options;
    const protocol = network.$hub.protocol;
    const { name, direction } = protocol.typeOf(protocol.idOf(type, 'forward'));
    if (!to || typeof to !== 'object' || !('sendCopy' in to || 'emit' in to))
        throw badArgument('forward', `"${name}" has nowhere to go. Pass an event bus or a message writer`);
    if (key !== undefined && !fieldsOf(type).some((field) => field.name === key && 'integer' in field.type))
        throw badArgument('forward', `"${name}" has no number @field "${key}" to hold the sender. Add one`);
    const pass = (packet: T, sender: Peer): void => {
        if (key !== undefined) (packet as Record<string, unknown>)[key] = sender.playerId;
        const entity = target && target(packet, sender);
        if (target && !entity) return;
        if ('sendCopy' in to) to.sendCopy(packet, entity || undefined);
        else to.emit(packet);
    };
    const stops: Unsubscribe[] = [];
    if (direction === 'both' ? network.isServer : direction === 'toServer')
        stops.push(network.onFromClient(type, pass));
    if (direction === 'both' ? network.isClient : direction === 'toClient')
        stops.push(network.onFromServer(type, pass));
    return () => stops.forEach((stop) => stop());
}
