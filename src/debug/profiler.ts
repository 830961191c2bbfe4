import type { SystemInfo, World } from '../core/index';

/** What was recorded of one system. Times are in milliseconds. */
export interface SystemRecord {
    runs: number;
    entityCount: number;
    totalTime: number;
    startedAt: number;
}

const clock: { now(): number } = typeof performance === 'object' ? performance : Date;

/** Records each system's time, runs and entity count. */
export class Profiler {
    readonly records = new Map<SystemInfo, SystemRecord>();

    constructor(world: World) {
        world.observe({
            beforeRun: (system) => {
                if (!this.records.has(system))
                    this.records.set(system, { runs: 0, entityCount: 0, totalTime: 0, startedAt: 0 });
                this.records.get(system)!.startedAt = clock.now();
            },
            afterRun: (system, entityCount) => {
                const record = this.records.get(system);
                if (!record) return;
                record.runs++;
                record.entityCount = entityCount;
                record.totalTime += clock.now() - record.startedAt;
            },
            systemDetached: (system) => void this.records.delete(system),
        });
    }
}
