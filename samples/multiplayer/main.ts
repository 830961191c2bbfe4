// A server and three bots on real sockets. It fails unless they end up with the same world.
import { WebSocket } from 'ws';
import { WebSocketTransport } from 'creator-ecs/net';
import { WebSocketServerTransport } from 'creator-ecs/net/node';
import { GameClient, play } from './client';
import { avatarsOf, describeGame } from './game';
import { startServer } from './server';

async function main(): Promise<void> {
    const transport = new WebSocketServerTransport({ port: 0 });
    const server = startServer(transport);
    const url = `ws://127.0.0.1:${await transport.listening}`;
    console.log(`The server listens on ${url}.`);
    server.network.onJoin((peer) => console.log(`${peer.joinData} joins as player ${peer.playerId}.`));

    const join = (name: string) => new GameClient(new WebSocketTransport({ url, WebSocket }), name);
    const bots = [join('Ada'), join('Bo')];
    const chase = (bot: GameClient) => bot.chaseCoin();
    const collected = () => avatarsOf(server.world).reduce((sum, avatar) => sum + avatar.Player.score, 0);
    try {
        await play(bots, chase, () => collected() >= 4, 'the first coins');
        bots.push(join('Cy'));
        await play(bots, chase, () => collected() >= 10 && bots[2].replication.isSynced, 'the late joiner');
        const agree = () => bots.every((bot) => describeGame(bot.world) === describeGame(server.world));
        await play(bots, (bot) => bot.steer(0, 0), agree, 'the bots to agree with the server');

        for (const { Player } of avatarsOf(server.world))
            console.log(`${Player.name} has ${Player.score} coins.`);
        console.log(
            `All ${bots.length} clients agree with the server, which sent ${server.network.stats.bytesSent} bytes.`,
        );
    } finally {
        for (const bot of bots) bot.network.close();
        server.stop();
    }
}

main().catch((error) => {
    console.error(error);
    process.exitCode = 1;
});
