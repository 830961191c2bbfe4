import { typeOf } from '../core/index';
import type { Group, SystemInfo, World } from '../core/index';
import { clock, endRun, newRecord } from '../debug/index';
import type { SystemRecord } from '../debug/index';
import { featureOf } from './features';
import type { GroupView, SystemView } from './views';

/** How many frames a system's graph spans. */
export const HISTORY = 120;

interface Timing {
    id: number;
    record: SystemRecord;
    /** A ring: the time of the system's nth frame is at `n % HISTORY`. */
    history: Float64Array;
}

/** Records every system of a world, whether or not it is in debug mode. */
export class Timings {
    readonly stop: () => void;
    private readonly timings = new WeakMap<SystemInfo, Timing>();
    private lastId = 0;

    constructor(world: World) {
        this.stop = world.observe({
            beforeRun: (system) => {
                const { record } = this.of(system);
                const { group, events } = system;
                if ((group && group.count > 0) || (events && events.count > 0)) record.matched = true;
                record.startedAt = clock.now();
            },
            afterRun: (system, entities) => {
                const { record, history } = this.of(system);
                if (record.startedAt < 0) return;
                endRun(record, world.frame, entities);
                history[record.frames % HISTORY] = record.now;
            },
        });
    }

    of(system: SystemInfo): Timing {
        let timing = this.timings.get(system);
        if (!timing) {
            timing = { id: ++this.lastId, record: newRecord(), history: new Float64Array(HISTORY) };
            // Recording may begin in the middle of a run.
            timing.record.startedAt = -1;
            this.timings.set(system, timing);
        }
        return timing;
    }

    view(system: SystemInfo): SystemView {
        const { id, record, history } = this.of(system);
        const children = system.children && system.children.map((child) => this.view(child));
        const times: number[] = [];
        for (let n = Math.max(record.frames - HISTORY, 0) + 1; n <= record.frames; n++)
            times.push(history[n % HISTORY]);
        const components = new Set<string>();
        for (const group of [system.group, system.events])
            if (group) for (const type of group.matcher.indices) components.add(typeOf(type).name);
        for (const child of children || []) for (const name of child.components) components.add(name);
        return {
            id,
            name: system.name,
            enabled: system.system.enabled !== false,
            now: record.now,
            average: times.reduce((sum, time) => sum + time, 0) / (times.length || 1),
            worst: record.worst,
            runs: record.runs,
            history: times,
            group: system.group && groupView(system.group),
            noMatchSeen: !!system.group && record.runs > 0 && !record.matched,
            feature: featureOf(system),
            components: Array.from(components),
            children,
        };
    }
}

export function groupView(group: Group): GroupView {
    return { key: group.matcher.key, rules: group.matcher.toString(), count: group.count };
}
