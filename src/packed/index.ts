export { addToAll, destroyAll, removeFromAll } from '../extend/bulk';
export type { Chunk, Columns } from './chunk';
export { forEachChunk } from './chunk-list';
export { ComponentPool, forEachId } from './component-pool';
export { PackedSystem } from './packed-system';
export { registerPacked } from './register';
export { spawnChunks, spawnMany } from './spawn';
