// One server process. `Cluster.start` runs it with the port of Redis as its argument.
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { startRoomServer } from 'creator-ecs/net/colyseus';
import { ArenaRoom } from './room';

const redis = { host: '127.0.0.1', port: Number(process.argv[2]) };

process.on('disconnect', () => process.exit());
startRoomServer({
    port: 0,
    presence: new RedisPresence(redis),
    driver: new RedisDriver(redis),
    define: (server) => server.define('arena', ArenaRoom).filterBy(['match']),
}).then(({ port }) => process.send!(port));
