import type { DisconnectReason } from '../disconnect';

/** One end of a link that carries batches: blocks of bytes, each with one or more packets, that arrive whole. */
export interface Connection {
    /** Where the other end is, for logs and for the `accept` hook. */
    readonly address: string;
    /** The page that a browser connects from, where the transport knows it. */
    readonly origin?: string;
    /** How many bytes were sent but have not left yet; 0 if the transport cannot tell. */
    readonly queuedBytes: number;
    /** Sends a batch, which fills its whole buffer and must not be changed. Reliable ones arrive once and in order. */
    send(batch: Uint8Array, reliable: boolean): void;
    /** Ends the link, after what was sent if it can. */
    close(): void;
}

/** How a transport tells the network about one connection. No game code runs inside these calls. */
export interface ConnectionListener {
    /** A client's connection is ready to send. A server's is ready from the start. */
    opened(): void;
    /** A batch has arrived. The transport must not reuse its memory. */
    received(batch: Uint8Array): void;
    /** The link has ended, or could not be made. Only the first call counts. */
    closed(reason: DisconnectReason): void;
}

/** How a client reaches its server. Implement it for a kind of link that the library lacks. */
export interface ClientTransport {
    /** Starts a new connection. `Network.connect` calls it, and so does each `reconnect`. */
    connect(listener: ConnectionListener): Connection;
}

/** How clients reach a server. Implement it for a kind of link that the library lacks. */
export interface ServerTransport {
    /**
     * Starts to listen. `Network.createServer` calls it.
     * @param attach Takes each new connection, and returns where to report on it.
     * @param maxPacketBytes A larger batch ends its connection, so the transport should refuse it unread.
     */
    listen(attach: (connection: Connection) => ConnectionListener, maxPacketBytes: number): void;
    /** Called at the start of each of the server's updates, with its seconds, for a transport that polls. */
    update?(dt: number): void;
    /** Stops listening. `network.close()` calls it. */
    close(): void;
}
