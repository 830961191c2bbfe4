// The clients of the `clients` case, in a process of their own. Each shakes hands, sends an input on every tick
// and counts the state that it gets. They do not decode it, or one machine could not play them all.
import { WebSocket } from 'ws';

const STATE_PACKET = 6;

process.on('disconnect', () => process.exit());
process.once('message', async ({ port, count, hello, input }) => {
    const sockets = [];
    let states = 0;
    for (let i = 0; i < count; i++) {
        const socket = new WebSocket(`ws://127.0.0.1:${port}`);
        socket.on('open', () => socket.send(Buffer.from(hello)));
        socket.once('message', () => sockets.push(socket));
        socket.on('message', (bytes) => bytes[0] === STATE_PACKET && states++);
        await new Promise((resolve) => socket.once('open', resolve));
    }
    const bytes = Buffer.from(input);
    setInterval(() => sockets.forEach((socket) => socket.send(bytes)), 50);
    process.on('message', () => process.send(states));
});
