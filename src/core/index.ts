// What features import: the `ecs` namespace without debug mode.

export * from './api';
export { RootSystem } from './systems/root-system';
