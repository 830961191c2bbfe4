import { MemoryTransport, Network } from 'creator-ecs/net';
import { Chat, code, Lab, make, Score, Steer } from './fixtures';

const say = (text: string) => make(Chat, { text });
function heardBy(network: Network) {
    const texts: string[] = [];
    network.onFromServer(Chat, ({ text }) => texts.push(text));
    return texts;
}
function heardByServer(lab: Lab) {
    const texts: string[] = [];
    lab.server.onFromClient(Chat, ({ text }, sender) => texts.push(`${sender.playerId}:${text}`));
    return texts;
}

describe('roles', () => {
    test('the server is peer 1 and the host is player 0', () => {
        const lab = new Lab({ dedicated: false });
        const role = (n: Network) => [n.isServer, n.isClient, n.isConnected, n.peerId, n.playerId];
        const client = lab.connect();
        expect(role(client)).toEqual([false, true, false, 0, -1]);
        lab.step(2);
        expect(role(lab.server)).toEqual([true, true, true, 1, 0]);
        expect(role(client)).toEqual([false, true, true, 2, 1]);
        expect(role(new Lab().server)).toEqual([true, false, false, 1, -1]);
    });

    test('the local client behaves as a remote one: later, by copy, and through the same handlers', () => {
        const lab = new Lab({ dedicated: false });
        const remote = lab.join();
        const [atServer, atHost, atRemote] = [heardByServer(lab), heardBy(lab.server), heardBy(remote)];
        lab.server.onFromClient(Chat, (chat) => lab.server.sendToAll(chat));
        const chat = say('host');
        lab.server.sendToServer(chat);
        chat.text = 'remote';
        remote.sendToServer(chat);
        expect(atServer).toEqual([]);
        lab.step(3);
        expect(atServer).toEqual(['0:host', '1:remote']);
        expect([atHost, atRemote]).toEqual([
            ['host', 'remote'],
            ['host', 'remote'],
        ]);
    });

    test('a call from the wrong side, the wrong way or too soon is an error', () => {
        const lab = new Lab();
        const client = lab.connect();
        expect(() => client.sendToServer(say(''))).toThrow(code('NOT_CONNECTED'));
        lab.step(2);
        for (const call of [
            () => client.sendToAll(say('')),
            () => client.sendTo(2, say('')),
            () => client.kick(2),
            () => client.onFromClient(Chat, () => {}),
            () => lab.server.sendToServer(say('')),
            () => lab.server.onFromServer(Chat, () => {}),
            () => lab.server.reconnect(),
        ])
            expect(call).toThrow(code('WRONG_SIDE'));
        expect(() => client.sendToServer(new Score())).toThrow(code('WRONG_DIRECTION', /Score/));
        expect(() => lab.server.sendToAll(new Steer())).toThrow(code('WRONG_DIRECTION', /Steer/));
        expect(() => client.onFromServer(Steer, () => {})).toThrow(code('WRONG_DIRECTION'));
        expect(() => client.sendToServer(new Date())).toThrow(code('UNKNOWN_PACKET'));
        expect(() => client.update(NaN)).toThrow(code('BAD_ARGUMENT'));
        expect(() => new Lab({ limits: { timeOut: 1 } as any })).toThrow(code('BAD_ARGUMENT', /timeOut/));
    });
});

describe('sending', () => {
    test('goes to all, to all but one, or to one', () => {
        const lab = new Lab();
        const [a, b] = [lab.join(), lab.join()];
        const heard = [heardBy(a), heardBy(b)];
        lab.server.sendToAll(say('all'));
        lab.server.sendToAll(say('not a'), { except: a.peerId });
        expect(lab.server.sendTo(lab.server.peers[0], say('a'))).toBe(true);
        expect(lab.server.sendTo(99, say('nobody'))).toBe(false);
        lab.step();
        expect(heard).toEqual([
            ['all', 'a'],
            ['all', 'not a'],
        ]);
    });

    test('buffered packets share a batch, which keeps its order, and splits at the size limit', () => {
        const lab = new Lab({ limits: { maxPacketBytes: 400 } });
        const client = lab.join();
        const heard = heardByServer(lab);
        const sizes = () => client.tap.sent.splice(0).map((message) => message.length);
        sizes();
        for (const text of 'abc') client.sendToServer(say(text), { bufferable: true });
        expect(sizes()).toEqual([]);
        client.flush();
        expect(sizes()).toEqual([12]);
        client.sendToServer(say('d'), { bufferable: true });
        client.sendToServer(say('e'));
        expect(sizes()).toEqual([8]);
        for (let i = 0; i < 5; i++) client.sendToServer(say('x'.repeat(97)), { bufferable: true });
        client.flush();
        expect(sizes()).toEqual([400, 100]);
        lab.step();
        expect(heard.map((text) => text[2]).join('')).toBe('abcdexxxxx');
    });

    test('a game that never flushes still sends its buffered packets', () => {
        const lab = new Lab();
        const client = lab.join();
        const got = jest.fn();
        lab.server.onFromClient(Steer, got);
        client.update(0.01);
        client.sendToServer(new Steer());
        client.update(0.01);
        lab.server.update(0.01);
        expect(got).toHaveBeenCalledTimes(1);
    });

    test('on a bad link reliable packets all arrive in order, and unreliable ones do not', () => {
        const lab = new Lab({}, { delay: 0.2, jitter: 0.1, loss: 0.1, seed: 3 });
        const client = lab.connect();
        lab.step(60);
        const [reliable, unreliable] = [[], []];
        lab.server.onFromClient(Chat, ({ text }) => reliable.push(Number(text)));
        lab.server.onFromClient(Steer, ({ x }) => unreliable.push(x));
        for (let x = 0; x < 500; x++) {
            client.sendToServer(say(String(x)));
            client.sendToServer(make(Steer, { x }));
            if (x === 3) expect([reliable, unreliable]).toEqual([[], []]);
            lab.step();
        }
        lab.step(60);
        expect(reliable).toEqual([...Array(500).keys()]);
        expect(unreliable.length).toBeGreaterThan(425);
        expect(unreliable.length).toBeLessThan(475);
        expect(unreliable).not.toEqual([...unreliable].sort((a, b) => a - b));
        expect(client.roundTrip).toBeGreaterThanOrEqual(0.4);
        expect(lab.server.peers[0].roundTrip).toBeGreaterThanOrEqual(0.4);
    });
});

describe('events', () => {
    test('raw, decoded and typed listeners hear a packet in that order, with its sender', () => {
        const lab = new Lab({ packets: [Chat] });
        const client = lab.join({ packets: [Chat] });
        const log = [];
        lab.server.onFromClient(Chat, (_, sender) => log.push(['typed', sender.peerId]));
        const stop = lab.server.onPacket((value, sender) => log.push([value, sender.peerId]));
        lab.server.onRawPacket((bytes, sender) => log.push([[...bytes], sender.peerId]));
        client.sendToServer(say('A'));
        lab.step();
        expect(log.splice(0)).toEqual([
            [[16, 2, 1, 65], 2],
            [say('A'), 2],
            ['typed', 2],
        ]);
        stop();
        client.sendToServer(say('A'));
        lab.step();
        expect(log).toHaveLength(2);
    });

    test('every side hears each join and each leave once; seats are reused and peer ids are not', () => {
        const lab = new Lab({ dedicated: false });
        const watch = (network: Network) => {
            const log: string[] = [];
            network.onConnect(() => log.push('connect'));
            network.onJoin((peer) => log.push(`+${peer.peerId}/${peer.playerId}`));
            network.onLeave((peer, reason) => log.push(`-${peer.peerId} ${reason.code}`));
            return log;
        };
        const atHost = watch(lab.server);
        const first = lab.join();
        const second = lab.connect();
        const atSecond = watch(second);
        lab.step(2);
        first.close();
        lab.join();
        expect(atHost).toEqual(['+1/0', 'connect', '+2/1', '+3/2', '-2 closed', '+4/1']);
        lab.server.close('bedtime');
        lab.step();
        expect(atSecond.join()).toBe('connect,+1/0,+2/1,+3/2,-2 closed,+4/1,-1 closed,-3 closed,-4 closed');
        expect(second.ends).toEqual([{ code: 'closed', message: 'bedtime' }]);
        expect([lab.server.peers, second.peers]).toEqual([[], []]);
    });

    test('packets sent before leaving or before a kick still arrive', () => {
        const lab = new Lab({}, { delay: 0.1, jitter: 0.1 });
        const [a, b] = [lab.connect(), lab.connect()];
        lab.step(20);
        const [atServer, atB] = [heardByServer(lab), heardBy(b)];
        a.sendToServer(say('bye'), { bufferable: true });
        a.close();
        lab.server.sendTo(b.peerId, say('out'), { bufferable: true });
        lab.server.kick(b.peerId, 'rude');
        lab.step(10);
        expect([atServer.length, atB, b.ends]).toEqual([1, ['out'], [{ code: 'kicked', message: 'rude' }]]);
    });

    test("an exception in a client's handler reaches the caller, and no packet is lost or repeated", () => {
        const lab = new Lab();
        const client = lab.join();
        client.onFromServer(Chat, ({ text }) => {
            if (text === 'b') throw new Error('oops');
        });
        const heard = heardBy(client);
        for (const text of 'abc') lab.server.sendToAll(say(text), { bufferable: true });
        lab.server.sendToAll(say('d'));
        lab.server.sendToAll(say('e'));
        expect(() => client.update(0)).toThrow('oops');
        client.update(0);
        expect(heard.join('')).toBe('abcde');
    });

    test('closing or reconnecting from inside a handler is safe', () => {
        const lab = new Lab();
        const client = lab.join();
        client.onFromServer(Chat, () => client.reconnect());
        lab.server.sendToAll(say('a'));
        lab.server.sendToAll(say('b'));
        lab.step(4);
        expect([client.isConnected, client.peerId, client.ends.length]).toEqual([true, 3, 1]);
        lab.server.onFromClient(Chat, () => lab.server.close());
        client.sendToServer(say('stop'));
        lab.step(2);
        expect([lab.left.length, client.isConnected, lab.errors]).toEqual([2, false, []]);
    });

    test('a client with no server is told so', () => {
        const client = Network.connect({ transport: new MemoryTransport() });
        const ended = jest.fn();
        client.onDisconnect(ended);
        client.update(0);
        expect(ended.mock.calls).toEqual([[code('lost', /no server/)]]);
    });
});
