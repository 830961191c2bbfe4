import { cutShort } from './envelope';
import type { Loading } from './loading';
import { MAX_FILE_DEPTH } from './packing';

const PIECE = 8192;

/** The text of a JSON file in UTF-8 or UTF-16, or null if the bytes do not start as a JSON object does. */
export function textOf(bytes: Uint8Array, loading: Loading): string | null {
    const littleEndian = (bytes[0] === 0xff && bytes[1] === 0xfe) || bytes[1] === 0;
    const bigEndian = (bytes[0] === 0xfe && bytes[1] === 0xff) || bytes[0] === 0;
    const width = littleEndian || bigEndian ? 2 : 1;
    const unitAt = (at: number): number =>
        width === 1
            ? bytes[at]
            : littleEndian
              ? bytes[at] | (bytes[at + 1] << 8)
              : (bytes[at] << 8) | bytes[at + 1];
    const pieces: string[] = [];
    for (let at = 0; at < bytes.length;) {
        const units: number[] = [];
        for (; at < bytes.length && units.length < PIECE; at += width) units.push(unitAt(at));
        pieces.push(String.fromCharCode.apply(null, units));
        if (pieces.length === 1 && !/^(\xef\xbb\xbf)?\s*\{/.test(pieces[0])) return null;
    }
    if (width === 2) return pieces.join('');
    try {
        return pieces.join('').replace(/[\x80-\xff]+/g, (run) => decodeURIComponent(escape(run)));
    } catch {
        throw loading.damaged('its text is not valid UTF-8, the encoding in which an editor must save it');
    }
}

export function parseJson(text: string, loading: Loading): unknown {
    loading.limit(text.length, loading.maxBytes, 'characters', 'maxBytes');
    // This takes off a byte order mark too.
    text = text.trim();
    if (text === '') throw cutShort(loading, 'it is empty');
    if (text[0] !== '{')
        throw loading.foreign(
            'this text is no JSON save. Pass the bytes of save() as they are, or the text of saveJson()',
        );
    const isClosed = checkSizes(text, loading);
    try {
        return JSON.parse(text);
    } catch (error) {
        const detail = `it is no valid JSON (${(error as Error).message})`;
        throw isClosed ? loading.damaged(detail) : cutShort(loading, detail);
    }
}

/** Applies the limits before the parser allocates anything. Returns whether every bracket is closed. */
function checkSizes(text: string, loading: Loading): boolean {
    let depth = 0;
    let count = 0;
    for (let at = 0; at < text.length; at++) {
        const sign = text[at];
        if (sign === '"') for (at++; at < text.length && text[at] !== '"'; at++) at += +(text[at] === '\\');
        else if (sign === '}' || sign === ']') depth--;
        else if (sign === '{' || sign === '[' || sign === ',') {
            if (sign !== ',') loading.limit(++depth, MAX_FILE_DEPTH, 'levels of nesting');
            loading.limit(++count, loading.maxValues, 'values', 'maxValues');
        }
    }
    return depth <= 0;
}

/** JSON with one line for each entity, resource and group, which suits both readers and version control. */
export function printJson(data: Record<string, unknown>): string {
    const member = (
        object: Record<string, unknown>,
        key: string,
        print: (value: unknown) => string,
    ): string => `${JSON.stringify(key)}: ${print(object[key])}`;
    const block = (open: string, lines: string[], close: string, indent: string): string =>
        lines.length === 0
            ? open + close
            : `${open}\n${indent}  ${lines.join(`,\n${indent}  `)}\n${indent}${close}`;
    const section = (value: unknown): string => {
        if (typeof value !== 'object' || (Array.isArray(value) && typeof value[0] !== 'object'))
            return JSON.stringify(value);
        if (Array.isArray(value))
            return block(
                '[',
                value.map((item) => JSON.stringify(item)),
                ']',
                '  ',
            );
        const object = value as Record<string, unknown>;
        return block(
            '{',
            Object.keys(object).map((key) => member(object, key, JSON.stringify)),
            '}',
            '  ',
        );
    };
    return (
        block(
            '{',
            Object.keys(data).map((key) => member(data, key, section)),
            '}',
            '',
        ) + '\n'
    );
}
