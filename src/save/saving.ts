import type { World } from '../core/index';
import { checkRestorable, debugWarn, isDebugging } from '../extend/index';
import { badArgument, checkWorld } from './arguments';
import { readBinary, writeBinary } from './format/binary';
import { describeState } from './format/describing';
import type { SaveDocument } from './format/document';
import { bytesOf, hasMagic } from './format/envelope';
import { readJson, writeJson } from './format/json';
import { textOf } from './format/json-text';
import { Loading } from './format/limits';
import type { LoadOptions } from './format/limits';
import { resolveDocument } from './format/resolving';
import { readState } from './state/reading';
import { endEra } from './state/snapshot';
import type { State } from './state/table';
import { findUnsaved } from './state/unsaved';
import { writeState } from './state/writing';

/** The bytes of {@link save}, or the JSON of {@link saveJson} as text or as the bytes of a file. */
export type SaveData = Uint8Array | ArrayBuffer | string;

/** What a load did. */
export interface LoadReport {
    /** What the option `skipUnknown` passed over, in words. */
    skipped: string[];
}

/** Saves a world, so that one loaded from the result goes on exactly as this one does. */
export function save(world: World): Uint8Array {
    return writeBinary(describeWorld(world, 'save'));
}

/** The same as {@link save}, as JSON that people can read, compare and edit. */
export function saveJson(world: World): string {
    return writeJson(describeWorld(world, 'saveJson'));
}

/** Replaces a world's entities and saved resources with a save's. If the save is refused, the world is untouched. */
export function load(world: World, data: SaveData, options?: LoadOptions): LoadReport {
    checkWorld(world, 'load');
    checkRestorable(world, 'load');
    const loading = new Loading('load', options);
    loadState(world, resolveDocument(world, readDocument(data, loading), loading), 'load');
    return { skipped: loading.skipped };
}

/** @internal A file's ids say nothing about the entities that have them now, so none of those is kept. */
export function loadState(world: World, state: State, call: string): void {
    endEra(world, 0);
    writeState(world, state, call, 0, true);
}

/** @internal */
export function readDocument(data: SaveData, loading: Loading): SaveDocument {
    if (typeof data === 'string') return readJson(data, loading);
    const bytes = bytesOf(data);
    if (bytes === null)
        throw badArgument(loading.call, data, 'the bytes of save() or the text of saveJson()');
    loading.limit(bytes.length, loading.maxBytes, 'bytes', 'maxBytes');
    const text = hasMagic(bytes) ? null : textOf(bytes, loading);
    if (text !== null) return readJson(text, loading);
    if (hasMagic(bytes)) return readBinary(bytes, loading);
    throw loading.foreign(
        'this is no save of creator-ecs: it starts with neither "CECS" nor the "{" of JSON',
    );
}

function describeWorld(world: World, call: string): SaveDocument {
    checkWorld(world, call);
    if (isDebugging(world))
        for (const warning of findUnsaved(world)) debugWarn(world, `${call}(): ${warning}`, warning);
    return describeState(world, readState(world, { call, copy: false }), call);
}
