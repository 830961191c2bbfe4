import { useLayoutEffect, useRef } from 'preact/hooks';
import { FROM_PREFAB } from '../prefabs';
import { Chip, IconButton } from './parts';
import type { PartProps } from './state';
import { count } from './strings';

const ROW_HEIGHT = 24;
/** Browsers cap an element's height, so a longer list scrolls faster instead. */
const MAX_HEIGHT = 8e6;
const MAX_CHIPS = 10;

/** The search box and its result, of which only the rows in view exist. */
export function EntityList({ state }: PartProps) {
    const { inspection, text, group } = state;
    const scroller = useRef<HTMLDivElement>(null);
    // Measured when it changes rather than on each redraw, which would force a layout.
    const view = useRef({ top: 0, height: 0, total: 0 }).current;
    const measure = (): void => {
        view.top = scroller.current!.scrollTop;
        view.height = scroller.current!.clientHeight;
    };
    const remeasure = (): void => {
        measure();
        state.redraw();
    };
    useLayoutEffect(() => {
        const observer = typeof ResizeObserver === 'function' ? new ResizeObserver(remeasure) : null;
        if (observer) observer.observe(scroller.current!);
        return () => void (observer && observer.disconnect());
    }, []);
    useLayoutEffect(() => void (scroller.current!.scrollTop = 0), [state.query, group, inspection]);

    const height = view.height || innerHeight;
    const stretch = Math.max(1, (view.total * ROW_HEIGHT - height) / (MAX_HEIGHT - height));
    const from = Math.floor((Math.max(view.top, 0) * stretch) / ROW_HEIGHT);
    const found = inspection.search(state.query, {
        from,
        maxRows: Math.ceil(height / ROW_HEIGHT) + 1,
        group: group ? group.key : undefined,
    });
    view.total = found.total;
    const offset = view.top - ((view.top * stretch) % ROW_HEIGHT);

    return (
        <section class="list">
            <div class="bar">
                <input
                    type="search"
                    spellcheck={false}
                    placeholder={text.search}
                    value={state.query}
                    onInput={(event) => state.act(() => (state.query = event.currentTarget.value))}
                />
                <span class="dim total">
                    {text.found(count(found.total), count(inspection.world.activeEntityCount()))}
                </span>
            </div>
            {group && (
                <div class="bar narrowed">
                    <code title={group.rules}>{group.rules}</code>
                    <IconButton
                        icon="close"
                        label={text.anyGroup}
                        onClick={() => state.act(() => (state.group = null))}
                    />
                </div>
            )}
            {found.unknownNames.length > 0 && (
                <p class="note warn">{text.unknownType(found.unknownNames.join(', '))}</p>
            )}
            {found.total + found.unknownNames.length === 0 && <p class="note">{text.noEntities}</p>}
            <div class="scroll rows" ref={scroller} onScroll={remeasure}>
                <div style={`height:${Math.min(found.total * ROW_HEIGHT, MAX_HEIGHT)}px;overflow:hidden`}>
                    <div style={`transform:translateY(${offset}px)`}>
                        {found.rows.map(({ eid, components: all, prefab }) => {
                            const components = all.filter((name) => name !== FROM_PREFAB);
                            const choose = (): void =>
                                state.act(() => state.showEntity(inspection.world, eid));
                            // A row may move on before the button is released, so a press is enough.
                            return (
                                <button
                                    key={eid}
                                    class="bare row"
                                    aria-current={eid === state.selected}
                                    onMouseDown={choose}
                                    onClick={(event) => event.detail === 0 && choose()}
                                >
                                    <code class="eid">#{eid}</code>
                                    {prefab !== null && <b class="prefab">{prefab}</b>}
                                    {components.slice(0, MAX_CHIPS).map((name) => (
                                        <Chip name={name} />
                                    ))}
                                    {components.length > MAX_CHIPS && (
                                        <span class="dim">+{components.length - MAX_CHIPS}</span>
                                    )}
                                </button>
                            );
                        })}
                    </div>
                </div>
            </div>
        </section>
    );
}
