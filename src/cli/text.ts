import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Refusal } from './refusal';

function decode(bytes: Uint8Array): string {
    // Notepad and PowerShell write UTF-16. A file that begins with ASCII gives it away even without a mark.
    if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] > 0 && bytes[1] === 0))
        return new TextDecoder('utf-16le').decode(bytes);
    if ((bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[1] > 0))
        return new TextDecoder('utf-16be').decode(bytes);
    try {
        return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    } catch {
        // A Windows code page. In the Chinese one a character's second byte can be a backslash.
        try {
            return new TextDecoder('gb18030', { fatal: true }).decode(bytes);
        } catch {
            return new TextDecoder('utf-8').decode(bytes);
        }
    }
}

/** A file's text, whatever encoding and line ends it was saved with. */
export function readText(file: string): string {
    return decode(readFileSync(file)).replace(/\r\n?/g, '\n');
}

/** The object that a JSON file holds. */
export function readJson(file: string): Record<string, unknown> {
    const text = readText(file);
    let value: unknown;
    try {
        value = JSON.parse(text);
    } catch (error) {
        const cause = /^<{7} /m.test(text) ? 'it has an unresolved merge conflict' : (error as Error).message;
        throw new Refusal(`${file} is not valid JSON: ${cause}. Repair it and run init again.`);
    }
    if (typeof value !== 'object' || value === null || Array.isArray(value)) {
        throw new Refusal(`${file} does not hold a JSON object. Repair it and run init again.`);
    }
    return value as Record<string, unknown>;
}

export const toJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Tells whether a file was edited. White space at its end does not count. */
export const fingerprint = (text: string): string =>
    createHash('sha256').update(text.trimEnd()).digest('hex').slice(0, 16);
