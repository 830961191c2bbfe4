/** A set of type ids as 16-bit words, which are small integers on every engine. */
export type Mask = number[];

/** @internal */
export function maskOf(ids: ArrayLike<number>): Mask {
    const mask: Mask = [];
    for (let i = 0; i < ids.length; i++) {
        const word = ids[i] >> 4;
        while (mask.length <= word) mask.push(0);
        mask[word] |= 1 << (ids[i] & 15);
    }
    return mask;
}

/** @internal */
export function maskHas(mask: Mask, id: number): boolean {
    return id >> 4 < mask.length && (mask[id >> 4] & (1 << (id & 15))) !== 0;
}
