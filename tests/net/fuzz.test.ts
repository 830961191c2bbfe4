import { ecs } from 'creator-ecs';
import { Replication } from 'creator-ecs/net';
import { checkValue } from 'creator-ecs/schema';
import { Everything, Lab, make, mutate, Nothing, Point, Position, seeded, stateOf, Tree } from './fixtures';

const sample = make(Everything, {
    string: 'né😀',
    type: Position,
    json: { a: [1, 'b', { c: null }] },
    list: ['x', null],
    map: new Map([['k', 300]]),
    record: { _proto__: true, __proto_: false },
    nothings: [new Nothing()],
    tree: make(Tree, { branches: [new Tree(), new Tree()] }),
});

// A server's session number is random, and is among the bytes that get damaged.
beforeEach(() => void jest.spyOn(Math, 'random').mockReturnValue(0.3));
afterEach(() => jest.restoreAllMocks());

function damage(original: Uint8Array, random: (below: number) => number): Uint8Array {
    const bytes = [...original];
    for (let edits = 1 + random(3); edits > 0; edits--) {
        const at = random(bytes.length);
        const kind = random(10);
        if (kind < 4) bytes[at] = random(256);
        else if (kind < 7) bytes[at] ^= 1 << random(8);
        else if (kind === 7) bytes.splice(at, 5, 255, 255, 255, 255, 15);
        else if (kind === 8) bytes.splice(at, 1 + random(8));
        else bytes.splice(at, 0, ...bytes.slice(random(bytes.length)).slice(0, 20));
    }
    return Uint8Array.from(bytes);
}

function arena() {
    const lab = new Lab();
    const world = new ecs.World();
    const replication = new Replication(world, lab.server);
    const random = seeded(5);
    const connect = () => {
        const network = lab.connect();
        const own = new ecs.World();
        return { network, own, replication: new Replication(own, network) };
    };
    const witness = connect();
    for (let i = 0; i < 40; i++) {
        mutate(world, random);
        lab.step();
    }
    return { lab, world, replication, random, connect, witness };
}

test('damaged messages never stop the server, change its world or hand a handler an invalid packet', () => {
    const { lab, world, replication, random, connect, witness } = arena();
    const before = stateOf(world, replication, 1);
    const prototype = Object.getOwnPropertyNames(Object.prototype);
    let handled = 0;
    lab.server.onPacket((value) => (handled++, checkValue(value.constructor, value)));
    const hello = witness.network.tap.sent[0];
    witness.network.sendToServer(sample);
    const valid = witness.network.tap.sent.at(-1);
    witness.network.sendToServer(make(Point, { at: witness.own.listEntities()[0].ref() }));
    const corpus = [valid, valid, valid, Buffer.concat([witness.network.tap.sent.at(-1), valid])];

    const { network } = connect();
    for (let round = 0; round < 4000; round++) {
        network.reconnect();
        if (round % 4 === 0) network.tap.wire.send(damage(hello, random), true);
        else {
            lab.step(2);
            network.tap.wire.send(damage(corpus[random(corpus.length)], random), true);
        }
        lab.step();
    }
    expect(lab.errors).toEqual([]);
    expect(handled).toBeGreaterThan(100);
    expect([...lab.left, ...lab.refused].map((reason) => reason.code)).toEqual(
        expect.arrayContaining(['mismatch', 'unknown-packet']),
    );
    expect(lab.left.filter((reason) => reason.code === 'malformed').length).toBeGreaterThan(1000);
    expect([stateOf(world, replication, 1), stateOf(witness.own, witness.replication)]).toEqual([
        before,
        before,
    ]);
    expect(Object.getOwnPropertyNames(Object.prototype)).toEqual(prototype);
});

test('damaged state ends the connection with nothing half applied, and never throws', () => {
    const { lab, world, replication, random, witness } = arena();
    const { network, own } = witness;
    const corpus = network.tap.received.filter((message) => message[0] === 6);
    let refused = 0;
    for (let round = 0; round < 1500; round++) {
        const before = own.activeEntityCount();
        const message = corpus[random(corpus.length)];
        // The header is kept whole, so that the damage reaches the state's own decoder.
        const body = damage(message.subarray(message[1] < 128 ? 2 : 3), random);
        network.tap.feed(Uint8Array.of(6, (body.length & 127) | 128, body.length >> 7, ...body));
        network.update(0.01);
        if (network.isConnected) continue;
        refused++;
        expect(own.activeEntityCount()).toBe(before);
        network.reconnect();
        lab.step(2);
    }
    expect(refused).toBeGreaterThan(500);
    network.reconnect();
    lab.step(2);
    expect(stateOf(own, witness.replication)).toEqual(stateOf(world, replication, 1));
});

test('values nested without end are refused', () => {
    const lab = new Lab();
    const client = lab.join();
    const deep = '['.repeat(30000) + ']'.repeat(30000);
    client.sendToServer(make(Everything, { json: 'x'.repeat(deep.length - 2) }), { bufferable: true });
    const { wire } = client.tap;
    const send = wire.send.bind(wire);
    wire.send = (bytes) => {
        const message = Buffer.from(bytes);
        message.write(deep, message.indexOf('"xxx'));
        wire.send = send;
        send(message, true);
    };
    lab.step(2);
    expect([lab.left[0].code, lab.errors]).toEqual(['malformed', []]);
});
