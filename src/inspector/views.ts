import type { EntityRef } from '../core/index';

// What an `Inspection` returns: snapshots that hold none of the game's own objects.

/** How a type keeps its data: in objects, in a storage such as typed arrays, or not at all. */
export type TypeKind = 'class' | 'packed' | 'tag';

/** A component's registered name, then keys and indexes. The name `''` stands for an entity subclass's own fields. */
export type FieldPath = readonly (string | number)[];

/** Which part of a search's result to return. */
export interface SearchOptions {
    /** The position of the first row. Default 0. */
    from?: number;
    /** How many rows at most. Default 100. */
    count?: number;
    /** Only the entities of the group with this `key`. */
    group?: string;
}

/** One entity in a list. */
export interface EntityRow {
    eid: number;
    /** The names of its components and tags. */
    components: string[];
}

/** What a search found, oldest entity first. */
export interface SearchResult {
    /** How many entities match in all. */
    total: number;
    rows: EntityRow[];
    /** The words of the query that name no registered type. */
    unknown: string[];
}

/** One component or tag of an entity. */
export interface ComponentView {
    name: string;
    kind: TypeKind;
    /** The name of the first of the world's features that lists it, if any does. */
    feature?: string;
}

/** One value in a component. */
export interface FieldView {
    /** What to append to the path to reach this value. */
    key: string | number;
    label: string;
    /** Its `@field` type, such as `u8`, or null for an undeclared field. */
    declared: string | null;
    /** What it is now. */
    kind: 'number' | 'string' | 'boolean' | 'entity' | 'object' | 'other';
    /** A short description. */
    text: string;
    /** The text that `edit` would take to give this value, or null when it cannot be edited as a whole. */
    input: string | null;
    /** All that `edit` takes, for an enum or a boolean. */
    choices: readonly string[] | null;
    /** The entity that it refers to, alive or not. */
    target: EntityRef | null;
    /** Whether it has fields of its own. */
    expandable: boolean;
}

/** The first fields of a value. */
export interface FieldList {
    total: number;
    fields: FieldView[];
}

/** A feature of `creator-ecs/gameplay`. */
export interface FeatureView {
    name: string;
    /** The names of the components and tags that it lists. */
    components: string[];
}

/** A system or a group of systems. Times are milliseconds a frame, recorded since the inspection began. */
export interface SystemView {
    /** What `setEnabled` takes. */
    id: number;
    name: string;
    enabled: boolean;
    now: number;
    /** The mean of `history`. */
    average: number;
    worst: number;
    runs: number;
    /** Its times in up to the last 120 frames in which it ran, oldest first. */
    history: number[];
    /** The group of its filter, if it has one. */
    group: GroupView | null;
    /** Whether it has run, and has had no entity or event, since the inspection began. */
    noMatchSeen: boolean;
    /** For a feature's group, the feature's name and the names of the types that it lists. */
    feature: FeatureView | null;
    /** The types that it, or any system in it, filters on. */
    components: string[];
    /** The systems in it; null unless it is a group. */
    children: SystemView[] | null;
}

/** Whether an entity matches one system's filter. */
export interface MatchView {
    system: string;
    /** False if the system, or a group that it is in, is switched off. */
    enabled: boolean;
    /** Each rule that the entity breaks, with the types that it lacks or has against it. Empty for a match. */
    broken: { rule: string; lacks: string[]; has: string[] }[];
}

/** A group of entities. */
export interface GroupView {
    /** What `search` takes as `group`. */
    key: string;
    /** Its rules, as in `allOf(Position).excludeOf(Frozen)`. */
    rules: string;
    count: number;
}

/** A registered type in one world. */
export interface TypeView extends ComponentView {
    /** How many entities have it. */
    count: number;
    /** How many objects its pool holds. */
    spare: number;
}
