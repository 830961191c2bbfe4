/** `creator-ecs/inspector`: a live panel over the game, and the DOM-free API of which it is a client. */
export { Inspection } from './inspection';
export { openInspector } from './panel/open';
export type {
    Dock,
    InspectorOptions,
    InspectorPanel,
    InspectorTab,
    Language,
    MountedTab,
    TabContext,
} from './panel/types';
export type {
    ComponentView,
    EntityRow,
    FeatureView,
    FieldList,
    FieldPath,
    FieldView,
    GroupView,
    MatchView,
    SearchOptions,
    SearchResult,
    SystemView,
    TypeKind,
    TypeView,
} from './views';
export { savesTab } from './saves/tab';
export type { SaveCalls, SavesTabOptions } from './saves/tab';
