// The Cocos Creator binding. It imports no engine: the scripts in assets/ pass one in.

export type { Engine, EngineNode } from './engine';
export { InspectorValues } from './inspector-values';
export { NodeBridge } from './node-bridge';
export type { LinkOptions } from './node-bridge';
export type { NodeComponent } from './node-component';
export { NodeView } from './node-view';
export { RootDriver } from './root-driver';
export type { DrivenRoot } from './root-driver';
export { TransformSyncSystem } from './transform-sync';
export type { TransformValues } from './transform-sync';
