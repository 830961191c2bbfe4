import { ClientState, logger, Protocol, Room } from '@colyseus/core';
import type { Client } from '@colyseus/core';
import type { WebSocket } from 'ws';
import { World } from '../../core/index';
import type { RootSystem } from '../../core/index';
import { Network } from '../index';
import type { Connection, ConnectionListener, ServerOptions } from '../index';

/** The Colyseus message type that carries every message of a network, as `ColyseusTransport` has it. */
const MESSAGE_TYPE = 0;
/** How long a dropped client has to read why, before its socket and all that is queued on it are freed. */
const LINGER_MS = 1000;

/**
 * A Colyseus room that holds a world and a dedicated server, and ticks them. Define `root` and `onStart`.
 * If you override `onCreate`, `onJoin`, `onLeave` or `onDispose`, call the base method too.
 */
export abstract class WorldRoom extends Room {
    /** This room's own world. */
    readonly world: World = new World({ name: 'room' });
    /** The systems that run on every tick. Set it: `root = new ecs.RootSystem(this.world)`. */
    root?: RootSystem;
    /** This room's server, from `onStart` on. */
    network!: Network;
    /** How many ticks there are a second. */
    tickRate = 20;
    /** The settings of the network. `maxPlayers` also sets the room's `maxClients`. */
    networkOptions: Omit<ServerOptions, 'transport' | 'dedicated' | 'joinData'> = {};

    private accept!: (connection: Connection) => ConnectionListener;
    private readonly listeners = new Map<Client, ConnectionListener>();

    /**
     * Sets the room up: systems, packet handlers, replication, and a save to start from.
     * @param options What `define` was given, over what the client that caused the room sent. Do not trust it.
     */
    protected abstract onStart(options: Record<string, unknown>): void | Promise<void>;

    /** A system has thrown. By default the error is logged and this room alone is closed. */
    protected onTickError(error: unknown): void {
        logger.error(`Room ${this.roomId} failed:`, error);
        this.setSimulationInterval();
        try {
            this.network.close('the room has failed');
        } finally {
            void this.disconnect();
        }
    }

    async onCreate(options: Record<string, unknown>): Promise<void> {
        const maxPlayers =
            this.networkOptions.maxPlayers ?? (isFinite(this.maxClients) ? this.maxClients : 4);
        this.maxClients = maxPlayers;
        // The room has no Colyseus state to patch.
        this.patchRate = 0;
        this.network = Network.createServer({
            ...this.networkOptions,
            maxPlayers,
            dedicated: true,
            transport: { listen: (accept) => (this.accept = accept), close: () => {} },
        });
        this.onMessage<Uint8Array>(MESSAGE_TYPE, (client, bytes) =>
            this.listeners.get(client)?.received(bytes),
        );
        await this.onStart(options);
        this.setSimulationInterval((ms) => this.runTick(Math.max(ms, 0) / 1000), 1000 / this.tickRate);
    }

    onJoin(client: Client): void {
        const listener = this.accept(connectionOf(client));
        this.listeners.set(client, listener);
        // This runs before Colyseus decodes the frame, which it skips for a client that is leaving.
        client.ref.prependListener('message', (frame: Uint8Array) => {
            if (isExpected(frame, client)) return;
            client.state = ClientState.LEAVING;
            listener.closed({ code: 'malformed', message: 'the client sent a frame that is no packet' });
        });
    }

    onLeave(client: Client, consented?: boolean): void {
        this.listeners
            .get(client)
            ?.closed(
                consented
                    ? { code: 'closed', message: 'the client left' }
                    : { code: 'lost', message: 'the connection was cut' },
            );
        this.listeners.delete(client);
    }

    onBeforeShutdown(): void {
        this.network.close('the server is shutting down');
        super.onBeforeShutdown();
    }

    onDispose(): void | Promise<void> {
        this.network?.close('the room has closed');
        this.world.dispose();
    }

    private runTick(dt: number): void {
        try {
            this.network.update(dt);
            this.root?.execute(dt);
            this.network.flush();
        } catch (error) {
            this.onTickError(error);
        }
    }
}

function isExpected(frame: Uint8Array, client: Client): boolean {
    if (frame[0] === Protocol.ROOM_DATA_BYTES)
        return frame[1] === MESSAGE_TYPE && client.state !== ClientState.JOINING;
    return (
        frame[0] === Protocol.LEAVE_ROOM ||
        (frame[0] === Protocol.JOIN_ROOM && client.state === ClientState.JOINING)
    );
}

function connectionOf(client: Client): Connection {
    // Only Colyseus' `ws` transport has these members.
    const socket = client.ref as Partial<Pick<WebSocket, 'bufferedAmount' | 'terminate'>>;
    return {
        address: client.sessionId,
        get queuedBytes() {
            return socket.bufferedAmount ?? 0;
        },
        send: (bytes) => client.sendBytes(MESSAGE_TYPE, bytes),
        close() {
            client.leave(Protocol.WS_CLOSE_CONSENTED);
            setTimeout(() => socket.terminate?.(), LINGER_MS).unref();
        },
    };
}
