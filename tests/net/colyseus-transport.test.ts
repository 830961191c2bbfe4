import { ColyseusTransport, Network } from 'creator-ecs/net';
import { code } from './fixtures';

function joinedRoom() {
    const room = {
        roomId: 'r1',
        deliver: null as (bytes: Uint8Array) => void,
        end: null as (code: number) => void,
        onMessage: (_: number, callback: (bytes: Uint8Array) => void) => (room.deliver = callback),
        onLeave: (callback: (code: number) => void) => (room.end = callback),
        sendBytes: jest.fn(),
        leave: jest.fn(),
    };
    return room;
}

test.each([
    ['with a reason', [1, 4, 0, 2, 104, 105], { code: 'closed', message: 'hi' }],
    ['without one', null, code('lost', /4000/)],
])('a room that ends before the network connects, %s, is heard at once', (_, batch, expected) => {
    const room = joinedRoom();
    const transport = new ColyseusTransport(room);
    if (batch) room.deliver(Uint8Array.from(batch));
    room.end(4000);
    const client = Network.connect({ transport });
    const ended = jest.fn();
    client.onDisconnect(ended);
    client.update(0);
    expect([ended.mock.calls, room.sendBytes.mock.calls, room.leave.mock.calls]).toEqual([
        [[expected]],
        [],
        [],
    ]);
});

test('a transport needs a joined room, and serves one connection', () => {
    expect(() => new ColyseusTransport(Promise.resolve() as any)).toThrow(
        code('BAD_ARGUMENT', /joinOrCreate/),
    );
    const client = Network.connect({ transport: new ColyseusTransport(joinedRoom()) });
    expect(() => client.reconnect()).toThrow(code('BAD_ARGUMENT', /new ColyseusTransport/));
});
