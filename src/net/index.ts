/** `creator-ecs/net`: packets and replication, over any transport. */
export { forward } from './forward';
export type { Destination, ForwardOptions } from './forward';
export type { Limits } from './limits';
export { Network } from './network';
export type { ClientOptions, NetworkOptions, NetworkStats, ReconnectOptions, ServerOptions } from './network';
export { packet } from './packets';
export type { Direction, PacketClass, PacketOptions, SendOptions } from './packets';
export { Owner, replicated } from './replication/marks';
export type { Blend, ReplicatedOptions } from './replication/marks';
export { Replication } from './replication/replication';
export type { ReplicationOptions } from './replication/replication';
export type { JoinAnswer, JoinRequest } from './session/server-side';
export { ColyseusTransport } from './transports/colyseus';
export type { JoinedRoom } from './transports/colyseus';
export { MemoryTransport } from './transports/memory';
export type { LinkConditions } from './transports/memory';
export { WebSocketTransport } from './transports/web-socket';
export type { WebSocketOptions } from './transports/web-socket';
export { DEFAULT_PORT } from './types';
export type {
    ClientTransport,
    Connection,
    ConnectionListener,
    DisconnectCode,
    DisconnectReason,
    Peer,
    ServerTransport,
} from './types';
