// `creator-ecs/inspector`: a live panel over the game, and the DOM-free API of which it is a client.

export { Inspection } from './inspection';
export { openInspector } from './panel/open';
export type { InspectorOptions, InspectorPanel, InspectorTab } from './panel/types';
export type {
    ComponentView,
    FieldList,
    FieldPath,
    FieldView,
    GroupView,
    MatchView,
    SearchOptions,
    SearchResult,
    SystemView,
    TypeView,
} from './views';
