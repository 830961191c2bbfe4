// `creator-ecs/inspector/saves`: the panel's Saves tab. It is apart so that the panel alone brings no save code.

export { savesTab } from './tab';
export type { SavesTabOptions } from './tab';
