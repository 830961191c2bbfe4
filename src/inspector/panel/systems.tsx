import type { SystemView } from '../views';
import { Chip, Fold } from './parts';
import type { PartProps } from './state';
import { count } from './strings';

/** In frames, which is as many as a system's history holds. */
const GRAPH_WIDTH = 120;
const GRAPH_HEIGHT = 100;
/** The least time at the top of a graph, so that the clock's jitter does not look like work. */
const MIN_SCALE_MS = 0.25;
/** A system is marked when it takes this share of its root's time, and this long. */
const HEAVY_SHARE = 0.25;
const HEAVY_MS = 0.5;

/** The tree of systems, with each one's times. */
export function Systems({ state }: PartProps) {
    const { text } = state;
    const roots = state.inspection.systems();
    if (roots.length === 0) return <p class="note">{text.noSystems}</p>;
    return (
        <div class="scroll systems">
            <div class="system heading">
                <span>{text.system}</span>
                <span>{text.graph}</span>
                {[text.now, text.average, text.worst].map((title) => (
                    <span class="figure" title={text.milliseconds}>
                        {title}
                    </span>
                ))}
                <span class="figure">{text.count}</span>
            </div>
            {roots.map((root) => (
                <SystemRows key={root.id} state={state} system={root} root={root} depth={0} running />
            ))}
        </div>
    );
}

function SystemRows(
    props: PartProps & { system: SystemView; root: SystemView; depth: number; running: boolean },
) {
    const { state, system, root, depth } = props;
    const { text } = state;
    const { children, feature, group } = system;
    const running = props.running && system.isEnabled;
    const open = !state.toggled.has(`system ${system.id}`);
    const heavy =
        !children && !system.isIdle && system.averageMs > Math.max(root.averageMs * HEAVY_SHARE, HEAVY_MS);
    const indent = `padding-left:${depth * 12}px`;
    const name = <span title={system.name}>{system.name}</span>;
    return (
        <>
            <div
                class={`system${children ? ' parent' : ''}${running && !system.isIdle ? '' : ' off'}${heavy ? ' heavy' : ''}`}
                role="group"
                aria-label={system.name}
            >
                <div class="title" style={indent}>
                    <input
                        type="checkbox"
                        aria-label={text.enable(system.name)}
                        checked={system.isEnabled}
                        onChange={() =>
                            state.act(() => state.inspection.setEnabled(system.id, !system.isEnabled))
                        }
                    />
                    {children ? (
                        <Fold open={open} onToggle={() => state.toggle(`system ${system.id}`)}>
                            {name}
                        </Fold>
                    ) : (
                        name
                    )}
                    {running && system.isIdle && <i>{text.idle}</i>}
                </div>
                <Graph
                    times={system.historyMs}
                    title={text.peak(milliseconds(Math.max(0, ...system.historyMs)))}
                />
                <code class="figure">{milliseconds(running ? system.nowMs : 0)}</code>
                <code class="figure">{milliseconds(system.averageMs)}</code>
                <code class="figure">{milliseconds(system.worstMs)}</code>
                <code class="figure">{group && count(group.count)}</code>
                {depth > 0 && (
                    <div class="filter" style={indent}>
                        {system.isUnmatched && <span class="warn">{text.noMatchSeen}</span>}
                        {group && (
                            <button
                                class="bare link"
                                title={group.rules}
                                onClick={() => state.act(() => state.showList(group))}
                            >
                                {group.rules}
                            </button>
                        )}
                        {feature && <span class="dim feature">{text.feature}</span>}
                        {children &&
                            system.components.map((type) => (
                                <Chip name={type} onClick={() => state.act(() => state.showList(type))} />
                            ))}
                    </div>
                )}
            </div>
            {open &&
                (children || []).map((child) => (
                    <SystemRows
                        key={child.id}
                        state={state}
                        system={child}
                        root={root}
                        depth={depth + 1}
                        running={running}
                    />
                ))}
        </>
    );
}

function milliseconds(time: number): string {
    return time.toFixed(time < 100 ? 2 : 0);
}

/** A system's last frames, scaled to the slowest of them, with the newest at the right. */
function Graph({ times, title }: { times: number[]; title: string }) {
    const scale = GRAPH_HEIGHT / Math.max(MIN_SCALE_MS, ...times);
    let path = `M${GRAPH_WIDTH - times.length} 0`;
    for (const time of times) path += `V${-Math.round(time * scale)}h1`;
    return (
        <svg
            class="graph"
            viewBox={`0 ${-GRAPH_HEIGHT} ${GRAPH_WIDTH} ${GRAPH_HEIGHT}`}
            preserveAspectRatio="none"
        >
            <title>{title}</title>
            <path d={`${path}V0z`} />
        </svg>
    );
}
