// What `extend` and the inspector use of debug mode.

export { mismatches } from './console';
export type { Mismatch } from './console';
export { clock, endRun, newRecord, walk } from './profiler';
export type { SystemRecord } from './profiler';
export { sessions } from './session';
