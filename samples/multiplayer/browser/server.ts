import type { Server } from 'node:http';
import { WebSocketServerTransport } from 'creator-ecs/net/node';
import { startServer } from '../server';

/** Runs the game's server beside the pages that `npm run demo` serves. */
export function attach(server: Server): void {
    const game = startServer(new WebSocketServerTransport({ server, path: '/multiplayer/play' }));
    server.on('close', game.stop);
}
