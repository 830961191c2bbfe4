import type { Plain } from '../schema/index';

/** The port that servers listen on and clients connect to, unless they are told another. */
export const DEFAULT_PORT = 25564;

/** @internal In the order of their numbers on the wire. */
export const DISCONNECT_CODES: DisconnectCode[] = [
    'closed',
    'lost',
    'timeout',
    'kicked',
    'refused',
    'full',
    'replaced',
    'mismatch',
    'malformed',
    'unknown-packet',
    'wrong-direction',
    'too-large',
    'too-fast',
    'too-slow',
    'handler-failed',
];

/** Why a connection ended. */
export type DisconnectCode =
    | 'closed'
    | 'lost'
    | 'timeout'
    | 'kicked'
    | 'refused'
    | 'full'
    | 'replaced'
    | 'mismatch'
    | 'malformed'
    | 'unknown-packet'
    | 'wrong-direction'
    | 'too-large'
    | 'too-fast'
    | 'too-slow'
    | 'handler-failed';

/** Why a connection ended, as a code to switch on and a sentence to log. */
export interface DisconnectReason {
    readonly code: DisconnectCode;
    /** It may come from the other side: show it as text, never as markup. */
    readonly message: string;
}

/** One participant. The same object stands for it for as long as it is connected. */
export interface Peer {
    /** 1 for the server and its local client. Remote clients count up from 2, and no id is used twice. */
    readonly peerId: number;
    /** The player's seat: 0 for the host, 1 and up for the others, and -1 for the server itself. */
    readonly playerId: number;
    /** On the server: what the client gave as `joinData`. It is whatever the client chose to send. */
    readonly joinData: Plain;
    /** On the server: where the connection comes from. */
    readonly address: string;
    /** The seconds to this peer and back, where there is a direct connection; else 0. */
    readonly roundTrip: number;
}

/** One end of a link that carries whole messages. */
export interface Connection {
    /** Where the other end is, for logs and for the `accept` hook. */
    readonly address: string;
    /** The page that a browser connects from, where the transport knows it. */
    readonly origin?: string;
    /** How many bytes were sent but have not left yet. */
    readonly queuedBytes: number;
    /** Sends a message, which fills its whole buffer and must not be changed. Reliable ones arrive in order. */
    send(bytes: Uint8Array, reliable: boolean): void;
    /** Ends the link, after what was sent if it can. */
    close(): void;
}

/** How a transport tells the network about one connection. No game code runs inside these calls. */
export interface ConnectionListener {
    /** A client's connection is ready to send. A server's is ready from the start. */
    opened(): void;
    /** A message has arrived. The transport must not reuse its memory. */
    received(bytes: Uint8Array): void;
    /** The link has ended, or could not be made. */
    closed(reason: DisconnectReason): void;
}

/** How a client reaches its server. */
export interface ClientTransport {
    /** Starts a new connection. */
    connect(listener: ConnectionListener): Connection;
}

/** How clients reach a server. */
export interface ServerTransport {
    /** Starts to hand over connections. It should refuse larger messages than `maxMessageBytes` unread. */
    listen(accept: (connection: Connection) => ConnectionListener, maxMessageBytes: number): void;
    /** Called at the start of each of the server's updates. */
    update?(dt: number): void;
    /** Stops listening. */
    close(): void;
}
