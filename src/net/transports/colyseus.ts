import { badArgument } from '../limits';
import type { ClientTransport, Connection, ConnectionListener } from '../types';

/** What is used of a room that `colyseus.js` has joined. */
export interface JoinedRoom {
    readonly roomId: string;
    sendBytes(type: number, bytes: Uint8Array): void;
    onMessage(type: number, callback: (bytes: Uint8Array) => void): unknown;
    onLeave(callback: (code: number) => void): unknown;
    leave(consented?: boolean): unknown;
}

/** The Colyseus message type that carries every message of a network. */
const MESSAGE_TYPE = 0;

/** Reaches a `WorldRoom` through a room that `colyseus.js` has joined. It serves one connection. */
export class ColyseusTransport implements ClientTransport {
    private isUsed = false;

    constructor(private readonly room: JoinedRoom) {
        if (!room || typeof room.sendBytes !== 'function')
            throw badArgument('new ColyseusTransport', 'got no room. Wait for the promise of joinOrCreate()');
    }

    connect(listener: ConnectionListener): Connection {
        const room = this.room;
        let isClosed = false;
        if (this.isUsed)
            throw badArgument(
                'reconnect',
                'this room was left. Join again, and pass a new ColyseusTransport as the option "transport"',
            );
        this.isUsed = true;
        room.onMessage(MESSAGE_TYPE, (bytes) => listener.received(bytes));
        room.onLeave((code) => {
            isClosed = true;
            listener.closed({ code: 'lost', message: `the room was left with code ${code}` });
        });
        listener.opened();
        return {
            address: room.roomId,
            queuedBytes: 0,
            send(bytes: Uint8Array): void {
                if (!isClosed) room.sendBytes(MESSAGE_TYPE, bytes);
            },
            close(): void {
                if (!isClosed) room.leave(false);
                isClosed = true;
            },
        };
    }
}
