import { invalidPrefab, normalized } from './checks';

const MAX_SIZE = 16000000;
const CHUNK = 8192;

/** @internal The data of a JSON file, given as text or bytes. Anything else is taken to be data already. */
export function readFile(source: unknown, file: string): unknown {
    // `instanceof` fails on a buffer from another realm, as mini-game platforms hand out.
    const isBuffer = Object.prototype.toString.call(source) === '[object ArrayBuffer]';
    const content = isBuffer ? new Uint8Array(source as ArrayBuffer) : source;
    if (typeof content !== 'string' && !ArrayBuffer.isView(content)) return source;
    if ((typeof content === 'string' ? content.length : content.byteLength) > MAX_SIZE) {
        throw invalidPrefab('load', `${file} is larger than ${MAX_SIZE} bytes. Split it`);
    }
    const whole =
        typeof content === 'string'
            ? content
            : decode(new Uint8Array(content.buffer, content.byteOffset, content.byteLength), file);
    const text = whole.replace(/^\uFEFF+/, '');
    if (text.trim() === '') throw invalidPrefab('load', `${file} is empty. Write {} for no prefabs`);
    let data: unknown;
    try {
        data = JSON.parse(text);
    } catch (error) {
        const reason = (error as Error).message.replace(/\s+/g, ' ');
        const position = /position (\d+)/.exec(reason);
        const where = position ? `, line ${lineAt(text, Number(position[1]))},` : '';
        throw invalidPrefab(
            'load',
            `${file}${where} is not JSON: ${reason}. Look for comments, trailing commas, curly quotes, and NaN or Infinity without quotes`,
        );
    }
    checkText(text, file);
    return data;
}

/** UTF-8, or UTF-16 as Windows' Notepad and PowerShell write it. Mini-game platforms have no `TextDecoder`. */
function decode(bytes: Uint8Array, file: string): string {
    const bigEndian = (bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[1] > 0);
    const littleEndian = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] > 0 && bytes[1] === 0);
    const width = bigEndian || littleEndian ? 2 : 1;
    let text = '';
    for (let at = 0; at + width <= bytes.length;) {
        const units: number[] = [];
        for (; at + width <= bytes.length && units.length < CHUNK; at += width) {
            if (width === 1) units.push(bytes[at]);
            else units.push(bigEndian ? (bytes[at] << 8) | bytes[at + 1] : (bytes[at + 1] << 8) | bytes[at]);
        }
        text += String.fromCharCode(...units);
    }
    if (width === 2) return text;
    return text.replace(/[\x80-\xff]+/g, (run: string, at: number) => {
        try {
            return decodeURIComponent(
                run.replace(/[\s\S]/g, (byte) => '%' + byte.charCodeAt(0).toString(16)),
            );
        } catch {
            throw notUnicode(file, lineAt(text, at));
        }
    });
}

/** Finds what `JSON.parse` lets pass in silence: a key given twice, and text that was decoded wrongly. */
function checkText(text: string, file: string): void {
    if (text.indexOf('\uFFFD') >= 0) throw notUnicode(file, lineAt(text, text.indexOf('\uFFFD')));
    const open: Set<string>[] = [];
    let start = 0;
    let end = 0;
    for (let at = 0; at < text.length; at++) {
        const char = text[at];
        if (char === '{') open.push(new Set());
        else if (char === '}') open.pop();
        else if (char === '"') {
            for (start = at++; text[at] !== '"'; at++) if (text[at] === '\\') at++;
            end = at + 1;
        } else if (char === ':') {
            const key = normalized(JSON.parse(text.slice(start, end)));
            if (open[open.length - 1].has(key)) {
                throw invalidPrefab(
                    'load',
                    `${file}, line ${lineAt(text, start)}, gives "${key}" a second time. Keep one`,
                );
            }
            open[open.length - 1].add(key);
        }
    }
}

function notUnicode(file: string, line: number): Error {
    return invalidPrefab('load', `${file}, line ${line}, is not in UTF-8. Save the file as UTF-8`);
}

function lineAt(text: string, position: number): number {
    return text.slice(0, position).split(/\r\n|\r|\n/).length;
}
