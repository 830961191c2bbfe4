/** @internal Appends little-endian values to a buffer that grows and is reused. */
export class Writer {
    bytes = new Uint8Array(256);
    view = new DataView(this.bytes.buffer);
    length = 0;
    private capacity = this.bytes.length;

    /** Claims `count` bytes and returns where they start. `bytes` and `view` may be new afterwards. */
    claim(count: number): number {
        const at = this.length;
        this.length = at + count;
        if (at + count > this.capacity) this.grow();
        return at;
    }

    u8(value: number): void {
        const at = this.claim(1);
        this.bytes[at] = value;
    }

    u32(value: number): void {
        const at = this.claim(4);
        this.view.setUint32(at, value, true);
    }

    f32(value: number): void {
        const at = this.claim(4);
        this.view.setFloat32(at, value, true);
    }

    f64(value: number): void {
        const at = this.claim(8);
        this.view.setFloat64(at, value, true);
    }

    /** A whole number from 0 to 2^53 - 1, seven bits a byte. */
    varint(value: number): void {
        let at = this.claim(8);
        const bytes = this.bytes;
        for (; value > 0x7fffffff; value = Math.floor(value / 128)) bytes[at++] = (value % 128) | 128;
        for (; value > 127; value >>>= 7) bytes[at++] = value | 128;
        bytes[at] = value;
        this.length = at + 1;
    }

    /** A signed 32-bit number, short when it is near zero. */
    zigzag(value: number): void {
        this.varint(((value << 1) ^ (value >> 31)) >>> 0);
    }

    /** UTF-8, in which half a surrogate pair takes three bytes, so that every string survives. */
    string(text: string): void {
        const start = this.beginSized();
        for (let i = 0; i < text.length; i++) {
            const code = text.codePointAt(i)!;
            if (code < 0x80) {
                this.u8(code);
                continue;
            }
            const more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
            this.u8((0xff80 >> more) | (code >> (6 * more)));
            for (let shift = 6 * (more - 1); shift >= 0; shift -= 6) this.u8(0x80 | ((code >> shift) & 63));
            if (more === 3) i++;
        }
        this.endSized(start);
    }

    append(source: Uint8Array, from: number, to: number): void {
        let at = this.claim(to - from);
        const bytes = this.bytes;
        // A subarray is an allocation, which a short copy does not repay.
        if (to - from > 64) bytes.set(source.subarray(from, to), at);
        else while (from < to) bytes[at++] = source[from++];
    }

    /** Starts a block that is preceded by its length. Pass the result to `endSized`. */
    beginSized(): number {
        return this.claim(1) + 1;
    }

    endSized(start: number): void {
        const size = this.length - start;
        let extra = 0;
        for (let rest = size; rest > 127; rest >>>= 7) extra++;
        if (extra > 0) {
            this.claim(extra);
            this.bytes.set(this.bytes.subarray(start, start + size), start + extra);
        }
        const end = this.length;
        this.length = start - 1;
        this.varint(size);
        this.length = end;
    }

    /** Empties the writer and starts a packet. Pass the result to `endPacket`. */
    beginPacket(id: number): number {
        this.length = 0;
        this.varint(id);
        return this.beginSized();
    }

    endPacket(start: number): Uint8Array {
        this.endSized(start);
        return this.take();
    }

    /** The contents in a buffer of their own. The writer is empty afterwards. */
    take(): Uint8Array {
        const copy = new Uint8Array(this.bytes.subarray(0, this.length));
        this.length = 0;
        return copy;
    }

    private grow(): void {
        const bytes = new Uint8Array((this.capacity = Math.max(this.length, this.capacity * 2)));
        bytes.set(this.bytes);
        this.bytes = bytes;
        this.view = new DataView(bytes.buffer);
    }
}
