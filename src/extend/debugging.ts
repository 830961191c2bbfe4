import type { World } from '../core/world/world';
import { sessions } from '../debug/index';

/** Whether one of this world's roots is in debug mode. Ask before a check that costs time. */
export function isDebugging(world: World): boolean {
    return sessions.has(world);
}

/**
 * In debug mode, gives a warning in the console and the inspector; otherwise does nothing.
 * @param key Each key warns once. The default is the message.
 */
export function debugWarn(world: World, message: string, key: string = message): void {
    const session = sessions.get(world);
    if (session) session.warn(key, message);
}
