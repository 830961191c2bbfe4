import { World } from '../../core/index';
import type { ComponentType, Entity, EntityRef } from '../../core/index';
import { describeSchema } from '../../schema/index';
import { checkFunction } from '../../support/index';
import { badArgument, positive } from '../limits';
import type { Network } from '../network';
import { controlPacket, Id } from '../session/protocol';
import type { Peer } from '../types';
import { Violation } from '../wire/reader';
import { Interpolator } from './interpolator';
import { layoutsOf, Owner } from './marks';
import { Receiver } from './receiver';
import { Sender } from './sender';
import { Tracker } from './tracker';

/** The settings of replication. Each side ignores those of the other, so both can share one object. */
export interface ReplicationOptions {
    /** The components and tags to send, the same on both sides. By default, all that are marked `@replicated`. */
    types?: ReadonlyArray<ComponentType>;
    /** Server: how many times a second, at most, state is sent. Default 20; `Infinity` sends on every flush. */
    rate?: number;
    /** Server: whether a client is to have an entity. It is asked on every tick, but not about what the client owns. */
    interest?(entity: Entity, peer: Peer): boolean;
    /** Server: the only entities that a client may get besides its own, such as those that a grid finds near it. */
    candidates?(peer: Peer): ReadonlyArray<Entity>;
    /** Client: how many seconds interpolated fields lag behind the newest state. Default 0.1; 0 turns interpolation off. */
    interpolationDelay?: number;
    /** Host: a world for the local client, which then gets what a remote one would. By default it uses the server's. */
    localWorld?: World;
}

/** A tick that is this much early is sent anyway, or a timer's jitter would skip every other one. */
const EARLY = 0.25;

/**
 * Copies the marked components of a server's world into its clients' worlds. Make one on each side, before the
 * network's first update; the network's `update` and `flush` drive it from then on.
 */
export class Replication {
    private readonly receiver: Receiver | null = null;

    /** @param world On a server, the world to send; on a client, the one to receive into. */
    constructor(
        private readonly network: Network,
        private readonly world: World,
        options: ReplicationOptions = {},
    ) {
        const call = 'new Replication';
        const { localWorld, interpolationDelay = 0.1, interest, candidates } = options;
        if (!network || !network.$hub || !(world instanceof World))
            throw badArgument(call, 'pass a Network and a World');
        if (localWorld === world)
            throw badArgument(call, `localWorld is the server's world. Leave it out to share that`);
        if (interpolationDelay !== 0) positive(interpolationDelay, call, 'interpolationDelay');
        for (const hook of [interest, candidates]) if (hook !== undefined) checkFunction(hook, call);
        const interval = 1 / positive(options.rate ?? 20, call, 'rate');
        const layouts = layoutsOf(options.types);
        const { $hub: hub, $server: server, $client: client } = network;
        const target = server ? client && localWorld : world;
        const receiver = target ? new Receiver(target, layouts, new Interpolator(interpolationDelay)) : null;
        let sender: Sender | null = null;
        let due = 0;
        let unwatch: (() => void) | null = null;
        // State comes as changes to what was sent before, so a copy that is rewritten would stay wrong.
        const restored = (): void => {
            receiver!.forgetDead();
            if (receiver!.isSynced && network.isConnected)
                client!.link?.end('mismatch', "the client's world was loaded over. Clear it, and reconnect");
        };

        network.$addChannel(
            Id.State,
            {
                fromClient(input, link): void {
                    if (input.at < input.end)
                        throw new Violation('only the server sends state', 'wrong-direction');
                    sender!.resend(link);
                },
                fromServer: (input) => receiver?.receive(input, hub.time),
                joined: (link) => (receiver || link !== server!.local) && sender!.add(link),
                left: (link) => sender!.remove(link),
                connected(): void {
                    if (receiver === null) return;
                    receiver.isSynced = false;
                    if (!receiver.world.isDisposed) unwatch = unwatch || receiver.world.observe({ restored });
                },
                update: () => receiver?.interpolate(hub.time),
                closed(): void {
                    sender?.tracker.stop();
                    unwatch?.();
                    unwatch = null;
                },
                flush(): void {
                    if (receiver?.isWiped && network.isConnected) {
                        receiver.isSynced = false;
                        client!.link!.send(controlPacket(Id.State, () => {}));
                    }
                    if (sender === null || hub.time < due - interval * EARLY) return;
                    if (world.isDisposed) return sender.release();
                    due = Math.max(due + interval, hub.time + interval / 2);
                    sender.send();
                },
            },
            call,
        );
        for (const { type, ownerOnly } of layouts) {
            const fields = type.ctor ? describeSchema(type.ctor) : 'tag';
            hub.protocol.declare(`component ${type.name}`, ownerOnly ? `ownerOnly ${fields}` : fields);
        }
        this.receiver = receiver;
        if (client && receiver) {
            client.sending = receiver.sending;
            client.receiving = receiver.receiving;
        }
        if (server) {
            const tracker = new Tracker(world, layouts);
            server.entities = sender = new Sender(hub, server, tracker, { interest, candidates });
            if (client && !receiver) {
                client.sending = { finite: true, idOf: tracker.context.idOf, refOf: () => null };
                client.receiving = tracker.context;
            }
        }
    }

    /** On a client, whether the whole state has arrived since it last connected or cleared its world. Always true on a server's own world. */
    get isSynced(): boolean {
        const receiver = this.receiver;
        return receiver === null || (receiver.isSynced && !receiver.isWiped && this.network.isConnected);
    }

    /** Whether a live entity's `Owner` is this peer, or with no peer, this network's own player. */
    owns(entity: Entity | EntityRef | null, peer?: Peer): boolean {
        const live = entity && ('isAlive' in entity ? entity : entity.get());
        const playerId = (peer || this.network).playerId;
        return !!live && playerId >= 0 && live.has(Owner) && live.get(Owner).playerId === playerId;
    }

    /** The `eid` that an entity has on the server, or 0 for one that a client made itself. */
    serverIdOf(entity: Entity): number {
        if (this.receiver && entity.world === this.receiver.world)
            return this.receiver.serverIds.get(entity.eid) || 0;
        return entity.world === this.world ? entity.eid : 0;
    }

    /** This client's copy of the server's entity with this `eid`, or null. On a server's own world, that entity. */
    entityOf(serverId: number): Entity | null {
        if (this.receiver === null) return this.world.getEntityByEid(serverId) || null;
        return this.receiver.replicas.get(serverId)?.ref.get() || null;
    }
}
