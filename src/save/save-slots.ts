import { EcsError } from '../core/index';
import { badArgument, show } from './arguments';
import { fromBase64, toBase64 } from './format/base64';
import { bytesOf } from './format/envelope';
import { hashBytes } from './murmur';

/** The part of `localStorage`, or of Cocos' `sys.localStorage`, that save slots use. */
export interface KeyValueStore {
    getItem(key: string): string | null | undefined;
    setItem(key: string, value: string): void;
    removeItem(key: string): void;
}

const VERSION = 1;
const HEADER = /^CECS-SLOT:(\d+):(?:(\d{1,15}):(\d{1,10}):)?/;

interface Copy {
    readonly key: string;
    readonly serial: number;
    readonly bytes: Uint8Array;
}

/**
 * Named saves in a store of strings. Each slot has two copies, and a write goes to the older one, so the last
 * good save outlives a full store, a crash in mid-write, and damage to the newest copy.
 */
export class SaveSlots {
    /** @param prefix The start of every key, which keeps the slots apart from the store's other entries. */
    constructor(
        private readonly store: KeyValueStore,
        private readonly prefix = 'creator-ecs:',
    ) {
        if (
            !store ||
            [store.getItem, store.setItem, store.removeItem].some((method) => typeof method !== 'function')
        )
            throw badArgument(
                'new SaveSlots',
                store,
                'a store with getItem, setItem and removeItem, such as localStorage',
            );
    }

    /** Stores the bytes of a save or a replay. If that fails, it throws, and `read` gives what it gave before. */
    write(name: string, data: Uint8Array): void {
        const keys = this.keysOf(name, 'write');
        const bytes = bytesOf(data);
        if (bytes === null) throw badArgument('write', data, 'the bytes of save() or saveReplay()');
        const last = this.newest(name, 'write');
        const key = last !== null && last.key === keys[0] ? keys[1] : keys[0];
        const serial = last === null ? 1 : last.serial + 1;
        const text = `CECS-SLOT:${VERSION}:${serial}:${hashBytes(bytes, serial)}:${toBase64(bytes)}`;
        let problem = 'it kept something else than it was given';
        try {
            this.store.setItem(key, text);
            // Some stores fail in silence.
            if (this.store.getItem(key) === text) return;
        } catch (error) {
            problem = String(error);
        }
        try {
            if (this.copyAt(key, 'write') === null) this.store.removeItem(key);
        } catch {
            // A broken copy that stays is never read, and the next write replaces it.
        }
        throw new EcsError(
            'STORE_FAILED',
            `write(): the store did not take the ${text.length} characters of slot ${show(name)}: ${problem}. Its last good save is kept. Free some space and try again.`,
        );
    }

    /** The bytes of the slot's newest good copy, or null if the slot is empty. It throws if every copy is damaged. */
    read(name: string): Uint8Array | null {
        const copy = this.newest(name, 'read');
        if (copy !== null) return copy.bytes;
        if (this.keysOf(name, 'read').every((key) => !this.store.getItem(key))) return null;
        throw new EcsError(
            'SAVE_DAMAGED',
            `read(): every copy in slot ${show(name)} is damaged. Remove the slot, or write to it.`,
        );
    }

    /** Whether the slot has a good copy. */
    has(name: string): boolean {
        return this.newest(name, 'has') !== null;
    }

    /** Empties the slot. */
    remove(name: string): void {
        const keys = this.keysOf(name, 'remove');
        const serials = keys.map((key) => Number((HEADER.exec(this.store.getItem(key) || '') || [])[2]) || 0);
        // The older copy goes first, so that a crash in between cannot bring it back.
        for (const key of serials[0] > serials[1] ? keys.reverse() : keys) this.store.removeItem(key);
    }

    private keysOf(name: string, call: string): string[] {
        if (typeof name !== 'string' || name === '') throw badArgument(call, name, 'the name of a slot');
        return [`${this.prefix}${name}:a`, `${this.prefix}${name}:b`];
    }

    private newest(name: string, call: string): Copy | null {
        const [a, b] = this.keysOf(name, call).map((key) => this.copyAt(key, call));
        return a !== null && (b === null || a.serial > b.serial) ? a : b;
    }

    private copyAt(key: string, call: string): Copy | null {
        const text = this.store.getItem(key) || '';
        const header = HEADER.exec(text);
        if (header === null) return null;
        if (Number(header[1]) > VERSION) {
            throw new EcsError(
                'SAVE_TOO_NEW',
                `${call}(): ${show(key)} has version ${header[1]} of the slot format, and this game knows up to ${VERSION}. Update the game.`,
            );
        }
        const serial = Number(header[2]);
        const bytes = fromBase64(text.slice(header[0].length));
        return bytes !== null && hashBytes(bytes, serial) === Number(header[3])
            ? { key, serial, bytes }
            : null;
    }
}
