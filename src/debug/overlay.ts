import type { SystemInfo, World } from '../core/index';
import { hasDom } from './platform';
import type { Profiler } from './profiler';
import { walk } from './systems';

let overlay: HTMLElement | undefined;

const row = (cells: (string | number)[], name: string): string =>
    cells.map((cell) => '       '.slice(('' + cell).length) + ' ' + cell).join('') + '  ' + name;

/** The times of one root's systems, as text. */
export function tableOf(world: World, profiler: Profiler, root: SystemInfo): string {
    const lines = [
        `${world.name}: ${world.activeEntityCount()} entities, frame ${world.frame}`,
        row(['now ms', 'average', 'worst', 'runs', 'count'], 'system'),
    ];
    walk(root, (system, indent) => {
        const times = profiler.timesOf(system);
        const cells = [times.nowMs, times.averageMs, times.worstMs].map((time): string | number =>
            time.toFixed(2),
        );
        const note = system.system.enabled === false ? ' (off)' : times.isUnmatched ? ' (no match seen)' : '';
        lines.push(
            row(
                cells.concat(times.runs, system.children ? '' : times.entityCount),
                indent + system.name + note,
            ),
        );
    });
    return lines.join('\n');
}

/** Shows text over the page, where there is one. An empty text takes the overlay away. */
export function showOverlay(text: string): void {
    if (!hasDom()) return;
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
