/** `creator-ecs/net/node`: a WebSocket server for Node, on the `ws` package. */
export { WebSocketServerTransport } from './web-socket-server';
export type { HttpServerLike, WebSocketServerTransportOptions } from './web-socket-server';
