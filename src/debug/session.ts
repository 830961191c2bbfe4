import type { SystemInfo, World } from '../core/index';
import { checksFor } from './checks';
import type { Warn } from './checks';
import { showOverlay, tableOf } from './overlay';
import { hasDom, print } from './platform';
import { Profiler } from './profiler';

/** With no DOM, the table is logged once in this many frames. */
const LOG_FRAMES = 600;
const OVERLAY_MS = 250;

/** Debug mode in one world. */
interface Session {
    /** The roots that asked for it, and whether each is shown. */
    readonly roots: Map<SystemInfo, boolean>;
    /** The warnings given so far, by key. */
    readonly warnings: Map<string, string>;
    readonly warn: Warn;
    /** The table of one root. */
    report(root: SystemInfo): string;
    /** Takes a root out of debug mode, or with no argument all of them. The session ends with the last. */
    release(root?: SystemInfo): void;
}

/** The worlds that are in debug mode. */
export const sessions: Map<World, Session> = new Map();

/** The resource that ends a world's session when the world is disposed. */
class DebugMode {
    onDispose: () => void;

    constructor(world: World) {
        this.onDispose = () => sessions.has(world) && sessions.get(world)!.release();
    }
}

let drawing: unknown;

/** Brings the overlay up to date with the roots that are shown. */
export function draw(): void {
    const tables: string[] = [];
    sessions.forEach((session) =>
        session.roots.forEach((shown, root) => shown && tables.push(session.report(root))),
    );
    drawing = 0;
    showOverlay(tables.join('\n\n'));
}

/** Starts profiling and checking a world. */
export function startSession(world: World): Session {
    world.resource(DebugMode);
    const roots = new Map<SystemInfo, boolean>();
    const warnings = new Map<string, string>();
    const profiler = new Profiler(world);
    const onPage = hasDom();
    // Chrome draws these as spans in the Performance panel. Unlike `performance.measure` they cost next to
    // nothing while it is not recording, and leave no entries behind.
    const timeline = onPage && (console as { timeStamp?(...span: unknown[]): void });

    const session: Session = {
        roots,
        warnings,
        warn(message, key = message) {
            if (warnings.has(key)) return;
            warnings.set(key, message);
            print('warn', '[ecs] ' + message);
        },
        report: (root) => tableOf(world, profiler, root),
        release(root) {
            roots.delete(root!);
            if (!root || !roots.size) {
                profiler.dispose();
                stopChecking();
                stopShowing();
                sessions.delete(world);
            }
            draw();
        },
    };
    const stopChecking = world.observe(checksFor(world, profiler, session.warn));
    const stopShowing = world.observe({
        afterRun(system) {
            const { start, end } = profiler.$recordOf(system);
            if (timeline && timeline.timeStamp && start >= 0)
                timeline.timeStamp(system.name, start, end, world.name, 'ECS');
        },
        frameEnd(frame) {
            if (onPage) drawing = drawing || setTimeout(draw, OVERLAY_MS);
            else if (frame % LOG_FRAMES === 0)
                roots.forEach((shown, root) => shown && print('log', session.report(root)));
        },
    });
    sessions.set(world, session);
    return session;
}
