import type { SystemInfo } from '../core/index';

/** What was recorded of one system. Times are milliseconds a frame: several runs in one frame add up. */
export interface SystemRecord {
    now: number;
    /** A moving average, in which each frame counts for at least a sixtieth. */
    average: number;
    worst: number;
    runs: number;
    /** The size of its last main batch. */
    entities: number;
    /** Whether it has ever had an entity or an event. */
    matched: boolean;
    /** The frame of its last finished run, and in how many frames it has run. */
    frame: number;
    frames: number;
    startedAt: number;
}

const AVERAGED_FRAMES = 60;

/** The finest clock that the platform has, in milliseconds. */
export const clock: { now(): number } = typeof performance === 'object' ? performance : Date;

/** Calls a method of the console, where the platform has both. */
export function print(method: 'log' | 'warn' | 'table', value: unknown): void {
    if (typeof console === 'object' && console[method]) console[method](value);
}

/** The record of a system that has not run. */
export function newRecord(): SystemRecord {
    return {
        now: 0,
        average: 0,
        worst: 0,
        runs: 0,
        entities: 0,
        matched: false,
        frame: 0,
        frames: 0,
        startedAt: 0,
    };
}

/** Enters a run that began at `record.startedAt` and has just ended, and returns the time now. */
export function endRun(record: SystemRecord, frame: number, entities: number): number {
    const end = clock.now();
    const time = end - record.startedAt;
    if (record.frame !== frame) {
        record.frame = frame;
        record.now = 0;
        record.average -= record.average / Math.min(++record.frames, AVERAGED_FRAMES);
    }
    record.average += time / Math.min(record.frames, AVERAGED_FRAMES);
    record.worst = Math.max(record.worst, (record.now += time));
    record.runs++;
    record.entities = entities;
    return end;
}

/** Visits a system and all under it, in the order in which they run. */
export function walk(
    system: SystemInfo,
    visit: (system: SystemInfo, indent: string) => void,
    indent = '',
): void {
    visit(system, indent);
    for (const child of system.children || []) walk(child, visit, indent + '  ');
}
