/** `creator-ecs/net/lockstep`: one deterministic game on every side, with only its commands on the wire. */
export type { Desync } from './game';
export { Lockstep } from './lockstep';
export type { LockstepOptions } from './options';
