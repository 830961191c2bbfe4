import type { Entity, SystemInfo, World } from '../core/index';
import { describe } from '../core/errors';
import { clock, endRun, newRecord, print, walk } from './profiler';
import type { SystemRecord } from './profiler';
import { dataKeys, isSame } from './values';

/** A system is pointed out once it has run in this many frames with nothing to work on. */
const UNMATCHED_FRAMES = 600;
/** With no DOM, the table is logged once in this many frames. */
const LOG_FRAMES = 600;
const OVERLAY_MILLISECONDS = 250;
/** The first so many recycled components of each type are checked, and from then on one in `SAMPLE_STRIDE`. */
const CHECKED_IN_FULL = 1000;
const SAMPLE_STRIDE = 251;

/** When an entity died, and the name of the system that destroyed it. */
interface Death {
    frame: number;
    by: string;
}

type Mortal = Entity & { $death?: Death };

/** Debug mode in one world. */
export interface Session {
    /** The roots that asked for it, and whether each is shown. */
    readonly roots: Map<SystemInfo, boolean>;
    /** The warnings given so far, by key. */
    readonly warnings: Map<string, string>;
    warn(key: string, message: string): void;
    /** The table of one root. */
    report(root: SystemInfo): string;
    /** Takes a root out of debug mode, or with no argument all of them. The session ends with the last. */
    release(root?: SystemInfo): void;
}

/** The worlds that are in debug mode. */
export const sessions = new Map<World, Session>();

/** The resource that ends a world's session when the world is disposed. */
class DebugMode {
    onDispose: () => void;

    constructor(world: World) {
        this.onDispose = () => sessions.has(world) && sessions.get(world)!.release();
    }
}

let overlay: HTMLElement | undefined;
let drawing: unknown;

/** Mini-game and native platforms imitate a `document` that shows nothing, and that has no shadow DOM. */
function hasDom(): boolean {
    return typeof document === 'object' && !!(document.documentElement || {}).attachShadow;
}

/** Brings the overlay up to date, where there is a page. It is removed while no root is shown. */
export function draw(): void {
    const tables: string[] = [];
    sessions.forEach((session) =>
        session.roots.forEach((shown, root) => shown && tables.push(session.report(root))),
    );
    const text = tables.join('\n\n');
    drawing = 0;
    if (hasDom()) {
        if (!overlay) {
            overlay = document.createElement('pre');
            overlay.id = 'ecs-overlay';
            overlay.style.cssText =
                'all:initial;position:fixed;left:0;top:0;z-index:2147483646;padding:6px;white-space:pre;font:11px/1.3 monospace;color:#dfe;background:#000b;pointer-events:none';
        }
        overlay.textContent = text;
        if (!text) overlay.remove();
        else if (!overlay.parentNode) document.documentElement.appendChild(overlay);
    }
}

/** Starts profiling and checking a world. */
export function startSession(world: World): Session {
    const records = new WeakMap<SystemInfo, SystemRecord>();
    const warnings = new Map<string, string>();
    /** By type id: a new object to compare recycled ones with, and how many of those there have been. */
    const samples: { fresh?: object; count: number }[] = [];
    const running: SystemInfo[] = [];
    /** Shared by the entities that die in one run of a system. */
    let latest: Death | null = null;
    const onPage = hasDom();
    // Chrome draws these as spans in the Performance panel. Unlike `performance.measure` they cost next to
    // nothing while it is not recording, and leave no entries behind.
    const timeline = onPage && (console as { timeStamp?(...span: unknown[]): void });

    const current = (): SystemInfo | undefined => running[running.length - 1];
    const culprit = (): string => (current() ? current()!.name : 'code outside systems');
    const recordOf = (system: SystemInfo): SystemRecord =>
        records.get(system) || records.set(system, newRecord()).get(system)!;
    const warn = (key: string, message = key): void => {
        if (warnings.has(key)) return;
        warnings.set(key, message);
        print('warn', '[ecs] ' + message);
    };
    const row = (cells: (string | number)[], name: string): string =>
        cells.map((cell) => '       '.slice(('' + cell).length) + ' ' + cell).join('') + '  ' + name;

    const session: Session = {
        roots: new Map(),
        warnings,
        warn,
        report(root) {
            const lines = [
                `${world.name}: ${world.activeEntityCount()} entities, frame ${world.frame}`,
                row(['now ms', 'average', 'worst', 'runs', 'count'], 'system'),
            ];
            walk(root, (system, indent) => {
                const record = recordOf(system);
                const times = [record.now, record.average, record.worst].map((time) => time.toFixed(2));
                const idle = system.group && record.runs && !record.matched ? ' (no match seen)' : '';
                lines.push(
                    row(
                        (times as (string | number)[]).concat(
                            record.runs,
                            system.children ? '' : record.entities,
                        ),
                        indent + system.name + (system.system.enabled === false ? ' (off)' : idle),
                    ),
                );
            });
            return lines.join('\n');
        },
        release(root) {
            session.roots.delete(root!);
            if (!root || !session.roots.size) {
                stop();
                sessions.delete(world);
            }
            draw();
        },
    };
    world.resource(DebugMode);
    const stop = world.observe({
        frameEnd(frame) {
            if (onPage) drawing = drawing || setTimeout(draw, OVERLAY_MILLISECONDS);
            else if (frame % LOG_FRAMES === 0)
                session.roots.forEach((shown, root) => shown && print('log', session.report(root)));
        },
        beforeRun(system) {
            const record = recordOf(system);
            const group = system.group;
            if (group && !record.matched) {
                record.matched = group.count > 0 || (!!system.events && system.events.count > 0);
                if (!record.matched && record.frames === UNMATCHED_FRAMES)
                    warn(`${system.name} saw no match in ${UNMATCHED_FRAMES} frames: ${group.matcher}`);
            }
            running.push(system);
            latest = null;
            record.startedAt = clock.now();
        },
        afterRun(system, entities) {
            latest = null;
            // Debug mode may have been turned on in the middle of this run.
            if (running.pop() !== system) return;
            const record = recordOf(system);
            const end = endRun(record, world.frame, entities);
            if (timeline && timeline.timeStamp)
                timeline.timeStamp(system.name, record.startedAt, end, world.name, 'ECS');
        },
        systemFailed(system, error) {
            const key = `${system.name} threw`;
            warn(
                key,
                `${key} in frame ${world.frame}: ${error instanceof Error ? error.message : describe(error)}`,
            );
        },
        entityRetired(entity) {
            if (!latest || latest.frame !== world.frame) latest = { frame: world.frame, by: culprit() };
            // A WeakMap would cost several times as much (benchmark: debug_mode).
            (entity as Mortal).$death = latest;
        },
        staleUse(entity, what) {
            const death = (entity as Mortal).$death;
            const user = current();
            if (!death || death.frame === world.frame) return;
            // A system's first run after the death may be the one that tells its `entityRemove`.
            if (user && 'entityRemove' in user.system && recordOf(user).frame <= death.frame) return;
            warn(
                culprit() + ' used what ' + death.by + ' destroyed',
                `${culprit()} used entity ${entity.eid} (${what}) in frame ${world.frame}, but ${death.by} destroyed it in frame ${death.frame}. Keep entity.ref() instead.`,
            );
        },
        componentPooled(component, type) {
            const sample = samples[type.id] || (samples[type.id] = { count: 0 });
            if (++sample.count > CHECKED_IN_FULL && sample.count % SAMPLE_STRIDE) return;
            try {
                const fresh = sample.fresh || (sample.fresh = new type.ctor!());
                for (const key of dataKeys(component, fresh))
                    if (!isSame((fresh as never)[key], (component as never)[key], 3))
                        warn(`${type.name}.reset() forgets "${key}": a recycled one differs from a new one.`);
            } catch {
                // A constructor or getter that throws here must not break the removal under way.
            }
        },
    });
    sessions.set(world, session);
    return session;
}
