export { addToAll, destroyAll, removeFromAll } from '../extend/index';
export type { Chunk, Columns } from './chunk';
export { forEachChunk } from './chunk-list';
export { ComponentPool, forEachId } from './component-pool';
export type { NumberArray } from './layout';
export { PackedSystem } from './packed-system';
export { registerPacked } from './register';
export { spawnChunks, spawnMany } from './spawn';
