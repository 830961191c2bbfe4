import type { World } from '../core/world/world';

/**
 * A small number that the entities with the same set of types share, or 0 where nothing lives in `slot`. It
 * lets a scan test each set once. The numbers hold only until the world next changes.
 */
export function compositionAt(world: World, slot: number): number {
    return world.$store.slots.kinds[slot] || 0;
}
