/**
 * By registered name: a component's `@field` values in their JSON form, `true` for a tag or the defaults, and
 * `null` or `false` to drop an inherited one.
 */
export interface ComponentValues {
    readonly [name: string]: { readonly [field: string]: unknown } | boolean | null;
}

/** A template for entities, in code or in a JSON file. */
export interface PrefabDefinition {
    /** The prefab that it starts from. */
    readonly extends?: string;
    /** What each entity gets a copy of. */
    readonly components?: ComponentValues;
    /** By `@named` class: read-only data of which all its entities share one frozen object. */
    readonly shared?: ComponentValues;
}
