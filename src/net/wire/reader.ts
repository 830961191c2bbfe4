import type { DisconnectCode } from '../disconnect';

/** @internal What is wrong with the other side's data. It ends that connection and never reaches game code. */
export class Violation {
    constructor(
        readonly message: string,
        readonly code: DisconnectCode = 'malformed',
    ) {}
}

/** @internal Whatever stopped a read, as a reason to end the connection. */
export function toViolation(error: unknown): Violation {
    return error instanceof Violation ? error : new Violation(String(error).slice(0, 200));
}

/** @internal The same, with where it happened, such as `the packet "Chat"`. */
export function violationIn(place: string, error: unknown): Violation {
    const { message, code } = toViolation(error);
    return new Violation(`in ${place}, ${message}`, code);
}

/** The least code point that may take one, two or three continuation bytes. */
const LEAST = [0, 0x80, 0x800, 0x10000];

/** @internal Reads what `Writer` wrote, trusting none of it. */
export class Reader {
    at = 0;
    end: number;
    private readonly view: DataView;

    constructor(readonly bytes: Uint8Array) {
        this.end = bytes.length;
        this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }

    /** Passes over `count` bytes and returns where they start. */
    skip(count: number): number {
        if (count > this.end - this.at) throw new Violation('the data ends too soon');
        this.at += count;
        return this.at - count;
    }

    u8(): number {
        return this.bytes[this.skip(1)];
    }

    u32(): number {
        return this.view.getUint32(this.skip(4), true);
    }

    f32(): number {
        return this.view.getFloat32(this.skip(4), true);
    }

    f64(): number {
        return this.view.getFloat64(this.skip(8), true);
    }

    varint(): number {
        for (let value = 0, scale = 1, i = 0; i < 8; i++, scale *= 128) {
            const byte = this.u8();
            value += (byte & 127) * scale;
            if (byte < 128 && value <= Number.MAX_SAFE_INTEGER) return value;
        }
        throw new Violation('a number is too long');
    }

    /** A varint that must be less than `limit`. */
    below(limit: number): number {
        const value = this.varint();
        if (value >= limit) throw new Violation(`the number ${value} is out of range`);
        return value;
    }

    zigzag(): number {
        const value = this.below(0x100000000);
        return (value >>> 1) ^ -(value & 1);
    }

    /** How many items follow. Each takes a byte at least, so no count can outgrow its batch. */
    count(): number {
        const count = this.varint();
        if (count > this.end - this.at) throw new Violation('the data ends too soon');
        return count;
    }

    /** A block that is preceded by its length. It shares this reader's memory. */
    sized(): Uint8Array {
        const from = this.skip(this.count());
        return this.bytes.subarray(from, this.at);
    }

    string(): string {
        const bytes = this.bytes;
        let text = '';
        for (let at = this.skip(this.count()); at < this.at;) {
            let code = bytes[at++];
            if (code >= 0x80) {
                const more = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : 1;
                let valid = code >= 0xc0 && code < 0xf8 && at + more <= this.at;
                code &= 63 >> more;
                for (let i = 0; i < more; i++) {
                    valid = valid && (bytes[at] & 0xc0) === 0x80;
                    code = (code << 6) | (bytes[at++] & 63);
                }
                if (!valid || code < LEAST[more] || code > 0x10ffff)
                    throw new Violation('a string is not UTF-8');
            }
            text += String.fromCodePoint(code);
        }
        return text;
    }

    expectEnd(): void {
        if (this.at !== this.end) throw new Violation('data is left over');
    }
}
