// The binary header, written from its documentation and apart from the library's own code.

export function murmur3(data: Uint8Array, seed: number): number {
    const rotate = (x: number, by: number) => (x << by) | (x >>> (32 - by));
    const padded = Buffer.concat([data, Buffer.alloc(3)]);
    let h = seed;
    for (let at = 0; at < data.length; at += 4) {
        h ^= Math.imul(rotate(Math.imul(padded.readInt32LE(at), 0xcc9e2d51), 15), 0x1b873593);
        if (at + 4 <= data.length) h = Math.imul(rotate(h, 13), 5) + 0xe6546b64;
    }
    h ^= data.length;
    for (const [shift, factor] of [
        [16, 0x85ebca6b],
        [13, 0xc2b2ae35],
        [16, 1],
    ])
        h = Math.imul(h ^ (h >>> shift), factor);
    return h >>> 0;
}

/** @param word The kind, the version, the oldest reader and a zero. */
export function sealed(body: Uint8Array, word = [83, 1, 1, 0]): Uint8Array {
    const header = Buffer.concat([Buffer.from('CECS'), Buffer.from(word), Buffer.alloc(8)]);
    header.writeUInt32LE(body.length, 8);
    header.writeUInt32LE(murmur3(body, header.readUInt32LE(4)), 12);
    return Buffer.concat([header, body]);
}
