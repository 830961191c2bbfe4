import { Signal } from '../../support/index';
import type { Limits } from '../limits';
import type { DisconnectReason, Peer } from '../types';
import type { Reader } from '../wire/reader';
import type { Link, Traffic } from './link';
import type { Protocol } from './protocol';

/** @internal A feature that has a packet id of its own: replication, or lockstep. */
export interface Channel {
    /** A packet from a client. It throws a `Violation` for a bad one. */
    fromClient(input: Reader, link: Link): void;
    fromServer(input: Reader): void;
    /** A client has joined, and no game code has heard of it yet. */
    joined(link: Link): void;
    left(link: Link): void;
    /** This client has completed a handshake. */
    connected(): void;
    /** Runs after the packets of an update have been handled. */
    update(dt: number): void;
    flush(): void;
    /** The network was closed: a server for good, a client until it reconnects. */
    closed(): void;
}

/** @internal What a network's two sides and its channels share. */
export class Hub {
    readonly traffic: Traffic = {
        bytesSent: 0,
        bytesReceived: 0,
        messagesSent: 0,
        messagesReceived: 0,
        dropped: 0,
    };
    readonly channels = new Map<number, Channel>();
    /** The seconds that all updates add up to. */
    time = 0;
    readonly onRaw = new Signal<Uint8Array, Peer>();
    readonly onPacket = new Signal<object, Peer>();
    readonly onJoin = new Signal<Peer>();
    readonly onLeave = new Signal<Peer, DisconnectReason>();
    readonly onError = new Signal<unknown, Peer | null>();

    constructor(
        readonly protocol: Protocol,
        readonly limits: Limits,
    ) {}

    /** Passes on an exception that must not stop a server. */
    report(error: unknown, peer: Peer | null): void {
        if (this.onError.isHeard) this.onError.emit(error, peer);
        else if (typeof console !== 'undefined') console.error(error);
    }
}

/** @internal The handlers of each packet id, on one side. */
export class Handlers {
    private readonly signals: Signal<object, Peer>[] = [];

    of(id: number): Signal<object, Peer> {
        return this.signals[id] || (this.signals[id] = new Signal());
    }
}
