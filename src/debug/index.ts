// What `extend` makes public of debug mode. Features import it from there.

export { brokenRules } from './broken-rules';
export type { BrokenRule } from './broken-rules';
export { Profiler } from './profiler';
export type { SystemTimes } from './profiler';
export { sessions } from './session';
export { systemsOf } from './systems';
