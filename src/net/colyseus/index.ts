/** `creator-ecs/net/colyseus`: a world in each Colyseus room, so that rooms spread over processes and machines. */
export { startRoomServer } from './room-server';
export type { RoomServer, RoomServerOptions } from './room-server';
export { WorldRoom } from './world-room';
