import type { DisconnectCode, DisconnectReason } from '../disconnect';
import type { Limits } from '../limits';
import type { PeerInfo } from '../peer';
import type { Traffic } from '../stats';
import type { Connection, ConnectionListener } from '../transports/transport';
import { Reader, Violation } from '../wire/reader';
import { Writer } from '../wire/writer';
import { controlPacket, Id, readReason, writeReason } from './protocol';

/** How many seconds' worth of its rate a client may send at once, as it does when a stalled link recovers. */
const BURST_SECONDS = 10;

/** @internal One connection as either side keeps it: its queues, its heartbeat and its limits. */
export class Link implements ConnectionListener {
    connection!: Connection;
    /** Who is at the other end, once the handshake is complete. */
    peer: PeerInfo | null = null;
    isOpen = false;
    /** Whether the client's handshake has been sent, or read. */
    greeted = false;
    /** The size that packets and batches keep to. A client learns it from its server. */
    maxPacketBytes: number;
    /** Set once the link has ended. */
    reason: DisconnectReason | null = null;
    /** On a server: hears that an async listener failed while it dealt with this client. */
    rejected: ((error: unknown) => void) | undefined;
    /** On a server: while this is set, packets wait here for the state that they refer to. */
    held: { packet: Uint8Array; reliable: boolean; buffered: boolean }[] | null = null;

    private inbox: Uint8Array[] = [];
    private next = 0;
    private unreadBytes = 0;
    /** The batch being read, and where its next packet starts. */
    private reader: Reader | null = null;
    private resumeAt = 0;
    /** The transport's word that the link is gone. It counts once the inbox has been read. */
    private loss: DisconnectReason | null = null;
    private readonly reliableBatch = new Writer();
    private readonly unreliableBatch = new Writer();
    private time = 0;
    private waited = 0;
    private sincePing = 0;
    private packetsLeft: number;
    private bytesLeft: number;

    /** @param guarded Whether the other end is a client, whose sizes and rates are limited. */
    constructor(
        private readonly limits: Limits,
        private readonly traffic: Traffic,
        private readonly guarded: boolean,
    ) {
        this.maxPacketBytes = limits.maxPacketBytes;
        this.packetsLeft = limits.maxPacketsPerSecond * BURST_SECONDS;
        this.bytesLeft = Math.max(limits.maxBytesPerSecond * BURST_SECONDS, limits.maxPacketBytes);
    }

    get isCongested(): boolean {
        return this.connection.queuedBytes > this.limits.congestedBytes;
    }

    opened(): void {
        this.isOpen = true;
    }

    received(bytes: Uint8Array): void {
        if (this.reason !== null || this.loss !== null) return;
        const limits = this.limits;
        const size = bytes.length;
        this.traffic.batchesReceived++;
        this.traffic.bytesReceived += size;
        this.unreadBytes += size;
        if (!this.guarded) {
            if (this.unreadBytes > limits.maxUnreadBytes)
                return this.end(
                    'too-slow',
                    `more than ${limits.maxUnreadBytes} bytes arrived with no update()`,
                );
        } else if (size > limits.maxPacketBytes) {
            return this.end(
                'too-large',
                `a batch of ${size} bytes passes the limit of ${limits.maxPacketBytes}`,
            );
        } else if ((this.bytesLeft -= size) < 0) {
            return this.end(
                'too-fast',
                `the client sent more than ${limits.maxBytesPerSecond} bytes a second`,
            );
        } else if (this.peer === null && this.inbox.length >= 2) {
            return this.end('malformed', 'the client did not wait for the handshake');
        }
        if (this.countPacket()) this.inbox.push(bytes);
    }

    closed(reason: DisconnectReason): void {
        this.loss = this.loss || reason;
    }

    /**
     * Hands each packet that has arrived to `handle`, with the reader limited to its body. If that throws,
     * the next call goes on with the packet after it.
     */
    read(handle: (link: Link, id: number, input: Reader, start: number) => void): void {
        const count = this.inbox.length;
        while (this.reason === null && (this.reader !== null || this.next < count)) {
            if (this.reader === null) {
                this.reader = new Reader(this.inbox[this.next++]);
                this.unreadBytes -= this.reader.end;
                this.resumeAt = 0;
                if (this.peer !== null) this.waited = 0;
            } else if (!this.countPacket()) return;
            const input = this.reader;
            const start = (input.at = this.resumeAt);
            input.end = input.bytes.length;
            try {
                const id = input.varint();
                const size = input.count();
                this.resumeAt = input.end = input.at + size;
                if (input.end === input.bytes.length) this.reader = null;
                if (!this.handleOwn(id, input)) handle(this, id, input, start);
            } catch (error) {
                if (!(error instanceof Violation)) throw error;
                this.end(error.code, error.message);
            }
        }
        if (this.next > 0) this.inbox.splice(0, this.next);
        this.next = 0;
        const loss = this.loss;
        if (loss !== null && this.inbox.length === 0)
            this.end(loss.code, loss.message, loss.code !== 'lost' && loss.code !== 'closed');
    }

    /** Moves the link's clock on, before `read`. */
    advance(dt: number): void {
        const { maxPacketsPerSecond: packets, maxBytesPerSecond: bytes, maxPacketBytes } = this.limits;
        if (dt === 0) return;
        this.time += dt;
        this.sincePing += dt;
        // After a pause on this side, the other's batches may not have been fetched yet.
        this.waited += Math.min(dt, 1);
        this.packetsLeft = Math.min(this.packetsLeft + packets * dt, packets * BURST_SECONDS);
        this.bytesLeft = Math.min(
            this.bytesLeft + bytes * dt,
            Math.max(bytes * BURST_SECONDS, maxPacketBytes),
        );
    }

    /** Sends a heartbeat if one is due, and ends a link that has been silent for too long. */
    watch(): void {
        const { handshakeTimeout, heartbeatInterval, timeout } = this.limits;
        if (this.peer === null) {
            if (this.waited > handshakeTimeout)
                this.end('timeout', `no handshake within ${handshakeTimeout} s`);
        } else if (this.waited > timeout) {
            this.end('timeout', `nothing arrived for ${timeout} s`);
        } else if (this.sincePing >= heartbeatInterval) {
            this.sincePing = 0;
            this.transmit(
                controlPacket(Id.Ping, (out) => out.varint(Math.floor(this.time * 1000))),
                true,
            );
        }
    }

    /** Completes the handshake. */
    admit(peer: PeerInfo): void {
        this.peer = peer;
        this.waited = 0;
    }

    /** Sends one packet, or keeps it for `flush`. Reliable packets keep their order either way. */
    send(packet: Uint8Array, reliable = true, buffered = false): void {
        if (this.reason !== null) return;
        const batch = reliable ? this.reliableBatch : this.unreliableBatch;
        if (batch.length > 0 && batch.length + packet.length > this.maxPacketBytes)
            this.transmit(batch.take(), reliable);
        if (batch.length === 0 && !buffered) return this.transmit(packet, reliable);
        batch.append(packet, 0, packet.length);
        if (!buffered) this.transmit(batch.take(), reliable);
    }

    /** Sends the packets that were held. */
    release(): void {
        const held = this.held;
        if (held === null) return;
        this.held = null;
        for (const { packet, reliable, buffered } of held) this.send(packet, reliable, buffered);
    }

    flush(): void {
        if (this.reliableBatch.length > 0) this.transmit(this.reliableBatch.take(), true);
        if (this.unreliableBatch.length > 0) this.transmit(this.unreliableBatch.take(), false);
    }

    /** Ends the link, unless it has ended. Its owner finds out in its next update. */
    end(code: DisconnectCode, message: string, tell = true): void {
        if (tell) this.release();
        if (this.reason !== null) return;
        const reason = (this.reason = { code, message });
        this.inbox = [];
        this.reader = null;
        if (tell && this.isOpen) {
            if (this.reliableBatch.length > 0) this.connection.send(this.reliableBatch.take(), true);
            this.connection.send(
                controlPacket(Id.Close, (out) => writeReason(out, reason)),
                true,
            );
        }
        if (this.connection) this.connection.close();
    }

    private transmit(batch: Uint8Array, reliable: boolean): void {
        if (this.reason !== null || this.loss !== null) return;
        const most = this.limits.maxQueuedBytes;
        if (!reliable && this.isCongested) {
            this.traffic.batchesDropped++;
        } else if (this.connection.queuedBytes > most) {
            this.end('too-slow', `more than ${most} bytes were waiting to be sent`);
        } else {
            this.traffic.batchesSent++;
            this.traffic.bytesSent += batch.length;
            this.connection.send(batch, reliable);
        }
    }

    private countPacket(): boolean {
        if (!this.guarded || --this.packetsLeft >= 0) return true;
        this.end('too-fast', `the client sent more than ${this.limits.maxPacketsPerSecond} packets a second`);
        return false;
    }

    private handleOwn(id: number, input: Reader): boolean {
        if (id === Id.Close) {
            const reason = readReason(input);
            // A client's own account of why it left is neither logged nor passed on to the others.
            if (this.guarded) this.end('closed', 'the client left', false);
            else this.end(reason.code, reason.message, false);
            return true;
        }
        if (this.peer === null || (id !== Id.Ping && id !== Id.Pong)) return false;
        const stamp = input.varint();
        input.expectEnd();
        if (id === Id.Ping)
            this.transmit(
                controlPacket(Id.Pong, (out) => out.varint(stamp)),
                true,
            );
        else this.peer.roundTrip = Math.max(0, this.time - stamp / 1000);
        return true;
    }
}
