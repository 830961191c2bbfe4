import { EcsError } from '../core/index';
import type { Unsubscribe } from '../core/index';
import type { Plain } from '../schema/index';
import { badArgument, limitsOf, positive } from './limits';
import type { Limits } from './limits';
import { packetTypes } from './packets';
import type { PacketClass, SendOptions } from './packets';
import { ClientSide } from './session/client-side';
import { Hub } from './session/hub';
import type { Channel } from './session/hub';
import type { Link } from './session/link';
import { Protocol } from './session/protocol';
import { ServerSide } from './session/server-side';
import type { JoinAnswer, JoinRequest } from './session/server-side';
import { MemoryTransport } from './transports/memory';
import { WebSocketTransport } from './transports/web-socket';
import type { ClientTransport, DisconnectReason, Peer, ServerTransport } from './types';
import { Writer } from './wire/writer';

/** What servers and clients both take. */
export interface NetworkOptions {
    /** The packet classes of this network. By default, all that are registered when it is made. */
    packets?: ReadonlyArray<PacketClass>;
    /** Your game's version. A client with another one is refused. */
    version?: string;
    /** Changes to the default limits. */
    limits?: Partial<Limits>;
    /** What the client, or a host's local client, tells the server as it joins: a name or a token, say. */
    joinData?: Plain;
}

/** The settings of a server. */
export interface ServerOptions extends NetworkOptions {
    /** How remote clients get here. Without one, only the local client plays. */
    transport?: ServerTransport;
    /** True for a server with no local client. */
    dedicated?: boolean;
    /** How many may play at once, the host included. Default 4. */
    maxPlayers?: number;
    /** Decides whether a remote client may join. It may return a promise. By default all may. */
    accept?(request: JoinRequest): JoinAnswer | PromiseLike<JoinAnswer>;
}

/** The settings of a client. */
export interface ClientOptions extends NetworkOptions {
    /** How to reach the server. By default, a WebSocket to port 25564 of this machine. */
    transport?: ClientTransport;
}

/** What to change for a new connection, and for those after it. */
export interface ReconnectOptions {
    /** Another way to a server. */
    transport?: ClientTransport;
    /** Other join data, such as a token that the server gave out. */
    joinData?: Plain;
}

/** Totals since the network was made, without the transport's own framing. */
export interface NetworkStats {
    readonly bytesSent: number;
    readonly bytesReceived: number;
    readonly messagesSent: number;
    readonly messagesReceived: number;
    /** Unreliable messages that were not sent, because their connection was congested. */
    readonly dropped: number;
}

/**
 * A server, a client, or both at once: a host. It has no timers. Listeners run only inside `update` and `close`,
 * so call `update(dt)` before the frame's systems, and `flush()` after them.
 */
export class Network {
    /** @internal */
    readonly $hub: Hub;
    /** @internal */
    $server: ServerSide | null = null;
    /** @internal */
    $client: ClientSide | null = null;

    private transport: ServerTransport | undefined;
    private readonly out = new Writer();
    private started = false;
    private updating = false;
    private flushed = true;
    /** Whether `close` has ended connections that the listeners have not heard of. */
    private closing = false;

    private constructor(options: NetworkOptions, call: string) {
        const protocol = new Protocol(packetTypes(options.packets, call), String(options.version ?? ''));
        this.$hub = new Hub(protocol, limitsOf(options.limits, call));
    }

    /** Starts a server. Unless it is dedicated it has a local client, whose packets are handled as a remote one's are. */
    static createServer(options: ServerOptions = {}): Network {
        const network = new Network(options, 'createServer');
        const hub = network.$hub;
        const maxPlayers = positive(options.maxPlayers ?? 4, 'createServer', 'maxPlayers');
        const server = (network.$server = new ServerSide(hub, maxPlayers, options.accept));
        if (!options.dedicated) {
            const loop = new MemoryTransport();
            loop.listen((connection) => (server.local = server.attach(connection)));
            network.$client = new ClientSide(hub, loop, options.joinData, true);
            network.$client.connect();
        }
        network.transport = options.transport;
        options.transport?.listen((connection) => server.attach(connection), hub.limits.maxPacketBytes);
        return network;
    }

    /** Starts to connect to a server. `onConnect` or `onDisconnect` tells how it went. */
    static connect(options: ClientOptions = {}): Network {
        const network = new Network(options, 'connect');
        const transport = options.transport || new WebSocketTransport();
        network.$client = new ClientSide(network.$hub, transport, options.joinData, false);
        network.$client.connect();
        return network;
    }

    /** True for a dedicated server and for a host. */
    get isServer(): boolean {
        return this.$server !== null;
    }

    /** True for a remote client and for a host. */
    get isClient(): boolean {
        return this.$client !== null;
    }

    /** Whether this is a client whose handshake is complete, so that `sendToServer` works. */
    get isConnected(): boolean {
        return this.$client !== null && this.$client.self !== null;
    }

    /** 1 on a server; on a client, the id of this connection, or 0 while there is none. */
    get peerId(): number {
        return this.$server ? 1 : (this.$client!.self?.peerId ?? 0);
    }

    /** 0 on a host; on a client, its seat; -1 on a dedicated server and while not connected. */
    get playerId(): number {
        return this.$server && this.$client ? 0 : (this.$client?.self?.playerId ?? -1);
    }

    /** Every player, this one included, in the order in which they joined. The array never changes. */
    get peers(): ReadonlyArray<Peer> {
        return (this.$server || this.$client!).peers;
    }

    /** The seconds from this client to the server and back, as the last heartbeat found them. */
    get roundTrip(): number {
        return this.$client?.link?.peer?.roundTrip ?? 0;
    }

    /** Counts of the traffic so far. */
    get stats(): NetworkStats {
        return this.$hub.traffic;
    }

    /**
     * Handles all that has arrived, and keeps the connections alive. It flushes first if nothing has since the last update.
     * @param dt The real seconds since the last call, whatever the game's own time does.
     */
    update(dt: number): void {
        if (!(dt >= 0 && dt < Infinity))
            throw badArgument('update', `dt is ${dt}. Pass the seconds since the last call`);
        if (this.updating) {
            throw new EcsError(
                'REENTRANT_EXECUTE',
                'update(): the network is already updating. Call it from outside its listeners.',
            );
        }
        if (!this.flushed) this.flush();
        const { $hub: hub, $server: server, $client: client } = this;
        this.started = this.updating = true;
        this.flushed = false;
        try {
            hub.time += dt;
            this.transport?.update?.(dt);
            // This lets a host join in its first update, ahead of any remote client.
            if (server && client) client.greet();
            if (server) server.update(dt);
            if (client) client.update(dt);
            hub.channels.forEach((channel) => channel.update(dt));
        } finally {
            this.updating = false;
        }
        if (this.closing) this.announceClose();
    }

    /** Sends the buffered packets, one message a connection, and the replicated state if it is due. */
    flush(): void {
        this.flushed = true;
        this.$hub.channels.forEach((channel) => channel.flush());
        if (this.$server) for (const link of this.$server.players) link.flush();
        this.$client?.link?.flush();
    }

    /** Sends a packet to the server. It is encoded at once, so the object can be used again. */
    sendToServer(packet: object, options?: SendOptions): void {
        const client = this.$clientSide('sendToServer');
        const protocol = this.$hub.protocol;
        const id = protocol.checkedId(packet && packet.constructor, true, 'sendToServer');
        const type = protocol.typeOf(id);
        const bytes = protocol.encode(this.out, id, packet, client.sending, 'sendToServer');
        this.$sendUp(
            bytes,
            options?.reliable ?? type.reliable,
            options?.bufferable ?? type.bufferable,
            type.name,
            'sendToServer',
        );
    }

    /** Sends a packet to every client, the local one included, or to all but `options.except`. */
    sendToAll(packet: object, options?: SendOptions & { except?: Peer | number }): void {
        this.sendDown(
            packet,
            options,
            null,
            options?.except ? peerIdOf(options.except, 'sendToAll') : 0,
            'sendToAll',
        );
    }

    /** Sends a packet to one client, given as a peer or a peer id. Returns false if that client has gone. */
    sendTo(peer: Peer | number, packet: object, options?: SendOptions): boolean {
        const link = this.$serverSide('sendTo').byPeerId.get(peerIdOf(peer, 'sendTo'));
        if (link === undefined || link.reason !== null) return false;
        this.sendDown(packet, options, link, 0, 'sendTo');
        return true;
    }

    /** Handles a packet on the server. `sender` comes from the connection, so a client cannot forge it. */
    onFromClient<T extends object>(
        type: PacketClass<T>,
        handler: (packet: T, sender: Peer) => void,
    ): Unsubscribe {
        const { handlers } = this.$serverSide('onFromClient');
        const signal = handlers.of(this.$hub.protocol.checkedId(type, true, 'onFromClient'));
        return signal.add(handler as (packet: object) => void, 'onFromClient');
    }

    /** Handles a packet on a client. */
    onFromServer<T extends object>(
        type: PacketClass<T>,
        handler: (packet: T, sender: Peer) => void,
    ): Unsubscribe {
        const { handlers } = this.$clientSide('onFromServer');
        const signal = handlers.of(this.$hub.protocol.checkedId(type, false, 'onFromServer'));
        return signal.add(handler as (packet: object) => void, 'onFromServer');
    }

    /** Hears each of your packets once it is decoded, before its handlers. */
    onPacket(listener: (packet: object, sender: Peer) => void): Unsubscribe {
        return this.$hub.onPacket.add(listener, 'onPacket');
    }

    /** Hears each of your packets as its id, length and body, before it is decoded. Do not change the bytes. */
    onRawPacket(listener: (bytes: Uint8Array, sender: Peer) => void): Unsubscribe {
        return this.$hub.onRaw.add(listener, 'onRawPacket');
    }

    /** Hears that this client's handshake is complete. */
    onConnect(listener: () => void): Unsubscribe {
        return this.$clientSide('onConnect').onConnect.add(listener, 'onConnect');
    }

    /** Hears that this client's connection has ended, or was never made. */
    onDisconnect(listener: (reason: DisconnectReason) => void): Unsubscribe {
        return this.$clientSide('onDisconnect').onDisconnect.add(listener, 'onDisconnect');
    }

    /** Hears of each player whose handshake is complete. A client also hears of itself and of those who came before. */
    onJoin(listener: (peer: Peer) => void): Unsubscribe {
        return this.$hub.onJoin.add(listener, 'onJoin');
    }

    /** Hears of each player that has gone: once for every `onJoin`. */
    onLeave(listener: (peer: Peer, reason: DisconnectReason) => void): Unsubscribe {
        return this.$hub.onLeave.add(listener, 'onLeave');
    }

    /** Hears, on the server, of each connection that ended before it joined. */
    onRefuse(listener: (reason: DisconnectReason, address: string) => void): Unsubscribe {
        return this.$serverSide('onRefuse').onRefuse.add(listener, 'onRefuse');
    }

    /** Hears the exceptions that a server catches in order to stay up. With no listener they go to the console. */
    onError(listener: (error: unknown, peer: Peer | null) => void): Unsubscribe {
        this.$serverSide('onError');
        return this.$hub.onError.add(listener, 'onError');
    }

    /** Drops a client, and tells it why. None of its packets is handled from now on. */
    kick(peer: Peer | number, message = 'the server dropped this client'): void {
        this.$serverSide('kick').byPeerId.get(peerIdOf(peer, 'kick'))?.end('kicked', String(message));
    }

    /** Connects a client anew, a host's own included, and keeps its listeners and its replicated entities. */
    reconnect(options: ReconnectOptions = {}): void {
        const client = this.$clientSide('reconnect');
        if (!options || typeof options !== 'object' || 'connect' in options)
            throw badArgument('reconnect', 'pass nothing, or an object: { transport, joinData }');
        const { transport, joinData } = options;
        if (transport && this.$server) throw wrongSide('reconnect', 'a remote client', 'a host');
        if (joinData !== undefined) client.setJoinData(joinData, 'reconnect');
        client.transport = transport || client.transport;
        client.reconnect();
    }

    /** Sends what is buffered and ends every connection. A server stops listening. */
    close(message = 'the connection was closed'): void {
        const { $server: server, $client: client } = this;
        if (server && !server.isClosed) {
            server.close(String(message));
            this.transport?.close();
        }
        client?.link?.end('closed', String(message));
        this.$hub.channels.forEach((channel) => channel.closed());
        this.closing = true;
        if (!this.updating) this.announceClose();
    }

    /** @internal */
    $addChannel(id: number, channel: Channel, call: string): void {
        if (this.started || this.$hub.channels.has(id)) {
            throw new EcsError(
                'NETWORK_STARTED',
                `${call}(): the network has ${this.started ? 'begun its handshakes' : 'one already'}. Make one for each network, before its first update().`,
            );
        }
        this.$hub.channels.set(id, channel);
    }

    /** @internal */
    $serverSide(call: string): ServerSide {
        if (this.$server === null) throw wrongSide(call, 'a server', 'a client');
        return this.$server;
    }

    /** @internal */
    $clientSide(call: string): ClientSide {
        if (this.$client === null) throw wrongSide(call, 'a client', 'a dedicated server');
        return this.$client;
    }

    /** @internal */
    $sendUp(bytes: Uint8Array, reliable: boolean, buffered: boolean, name: string, call: string): void {
        const client = this.$clientSide(call);
        if (client.self === null) {
            throw new EcsError(
                'NOT_CONNECTED',
                `${call}(): "${name}" has no server to go to. Wait for onConnect, or check isConnected.`,
            );
        }
        if (bytes.length > client.link!.maxBatchBytes) {
            throw new EcsError(
                'PACKET_TOO_LARGE',
                `${call}(): "${name}" takes ${bytes.length} bytes, and the server allows ${client.link!.maxBatchBytes}. Send less, or raise its limits.maxPacketBytes.`,
            );
        }
        client.link!.send(bytes, reliable, buffered);
    }

    private announceClose(): void {
        const { $server: server, $client: client } = this;
        this.closing = false;
        server?.reap();
        server?.settle();
        client?.reap();
        client?.announce();
    }

    private sendDown(
        packet: object,
        options: SendOptions | undefined,
        to: Link | null,
        except: number,
        call: string,
    ): void {
        const server = this.$serverSide(call);
        const protocol = this.$hub.protocol;
        const id = protocol.checkedId(packet && packet.constructor, false, call);
        const type = protocol.typeOf(id);
        try {
            server.send(
                protocol.encode(this.out, id, packet, server.entities.sending, call),
                options?.reliable ?? type.reliable,
                options?.bufferable ?? type.bufferable,
                to,
                except,
            );
        } finally {
            server.entities.named.length = 0;
        }
    }
}

function peerIdOf(peer: Peer | number, call: string): number {
    const peerId = typeof peer === 'number' ? peer : peer && peer.peerId;
    if (peerId >= 1) return peerId;
    throw badArgument(call, `got ${String(peer)}. Pass a peer or its peerId`);
}

function wrongSide(call: string, needed: string, actual: string): EcsError {
    return new EcsError(
        'WRONG_SIDE',
        `${call}(): only ${needed} can do this, and this network is ${actual}. Check isServer or isClient first.`,
    );
}
