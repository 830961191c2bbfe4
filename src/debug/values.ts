type Bag = Record<string, unknown>;

/** Longer arrays are compared by their length alone. */
const MAX_COMPARED_ITEMS = 256;

/** The names of the data fields of one or two components, those of a packed one included. */
export function dataKeys(component: object, other?: object): string[] {
    const keys = new Set<string>();
    for (const object of [component, other] as Bag[])
        for (const key in object)
            if (!/^(\$|ent$|canRecycle$)/.test(key) && typeof object[key] !== 'function') keys.add(key);
    return Array.from(keys);
}

/** Whether a recycled value is as good as a new one, looking `depth` levels into objects. */
export function isSame(fresh: unknown, used: unknown, depth: number): boolean {
    // A field with no initial value may be reset to null, 0, '' or false.
    if (fresh === used || (fresh == null && !used) || (fresh !== fresh && used !== used)) return true;
    if (!(fresh && used && typeof fresh === 'object' && typeof used === 'object')) return false;
    const same = (key: string): boolean => isSame((fresh as Bag)[key], (used as Bag)[key], depth - 1);
    return (
        !depth ||
        (same('length') &&
            same('size') &&
            ((used as unknown[]).length > MAX_COMPARED_ITEMS || dataKeys(used, fresh).every(same)))
    );
}
