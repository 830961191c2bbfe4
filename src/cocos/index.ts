// The Cocos Creator binding. It imports no engine: the scripts in assets/ pass one in.

export { ComponentDriver } from './component-driver';
export type { Engine, EngineNode } from './engine';
export { NodeBridge } from './node-bridge';
export type { LinkOptions } from './node-bridge';
export { NodeView } from './node-view';
export { RootDriver } from './root-driver';
export { TransformSyncSystem } from './transform-sync';
export type { TransformValues } from './transform-sync';
