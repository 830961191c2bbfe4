import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { DT, openGame } from './game.mjs';

const WARM_TICKS = 20;
const TICKS = 40;
const JOIN_TICKS = 400;

/** Serves `count` clients over loopback sockets in real time, and reports what a tick costs the server. */
export async function serve(count, filtered) {
    const { ecs, Input, Network, Replication, populate } = await openGame();
    const { WebSocketServerTransport } = await import('creator-ecs/net/node');
    const transport = new WebSocketServerTransport({ port: 0 });
    const server = Network.createServer({
        transport,
        dedicated: true,
        maxPlayers: count,
        limits: { maxHandshakes: count },
    });
    const world = new ecs.World();
    const interest = (entity, peer) => Math.abs(entity.Position.x - 125 - ((peer.playerId * 53) % 750)) < 125;
    new Replication(world, server, { sendRate: Infinity, interest: filtered ? interest : undefined });
    const move = populate(world);
    let inputs = 0;
    server.onFromClient(Input, () => inputs++);

    // What a real client would send, for the crowd to repeat.
    const sent = [];
    let listener;
    const send = (bytes) => sent.push([...bytes]);
    const model = Network.connect({
        transport: { connect: (given) => ((listener = given), { address: '', queuedBytes: 0, send }) },
    });
    new Replication(new ecs.World(), model);
    listener.opened();
    model.update(0);
    listener.received(Uint8Array.of(0, 4, 127, 1, 2, 1));
    model.update(0);
    model.sendToServer(new Input());

    const crowd = fork(new URL('./crowd.mjs', import.meta.url), { execArgv: [] });
    const statesSoFar = async () => (crowd.send('count'), (await once(crowd, 'message'))[0]);
    let tick = 0;
    async function run(ticks) {
        const start = performance.now();
        for (let i = 1; i <= ticks; i++) {
            server.update(DT);
            move(tick++);
            server.flush();
            await sleep(Math.max(0, start + i * DT * 1000 - performance.now()));
        }
        return ticks / ((performance.now() - start) / 1000);
    }
    try {
        crowd.send({ port: await transport.listening, count, hello: sent[0], input: sent[1] });
        while (server.peers.length < count && tick < JOIN_TICKS) await run(1);
        if (server.peers.length < count)
            throw new Error(`Only ${server.peers.length} of ${count} clients joined.`);
        await run(WARM_TICKS);
        await sleep(200);
        const before = {
            states: await statesSoFar(),
            bytes: server.stats.bytesSent,
            inputs,
            cpu: process.cpuUsage(),
        };
        const rate = await run(TICKS);
        const { user, system } = process.cpuUsage(before.cpu);
        await sleep(200);
        const delivered = ((await statesSoFar()) - before.states) / (count * TICKS);
        if (inputs === before.inputs) throw new Error('No input arrived.');
        return {
            cpuPerTick: (user + system) / 1000 / TICKS,
            rate,
            delivered: delivered * 100,
            bytesPerSecond: (server.stats.bytesSent - before.bytes) / count / (TICKS * DT),
            held: rate > 19.5 && delivered > 0.99 ? server.peers.length : 0,
        };
    } finally {
        crowd.kill();
        server.close();
    }
}
