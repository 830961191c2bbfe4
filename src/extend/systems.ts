import { State } from '../core/systems/node';
import type { SystemInfo, SystemNode } from '../core/systems/node';
import type { SystemBase } from '../core/systems/system-base';

/** The library's view of a system. Unlike the system's own `group`, no field of a subclass can hide it. */
export function infoOf(system: SystemBase): SystemInfo {
    return system.$node;
}

/** Whether the system's root has been cleared. A run that calls several hooks should stop once it is. */
export function isReleased(system: SystemInfo): boolean {
    return (system as SystemNode).state === State.Released;
}
