/** `creator-ecs/net/node`: a WebSocket server for Node, on the `ws` package. */
export { WebSocketServerTransport } from './web-socket-server';
export type { HttpServerLike, WebSocketServerOptions } from './web-socket-server';
