/** `creator-ecs/net/lockstep`: one deterministic game on every side, with only its commands on the wire. */
export type { CommandClass } from './commands';
export { Lockstep } from './lockstep';
export type { Desync, LockstepOptions } from './shared';
