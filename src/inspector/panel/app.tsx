import { useLayoutEffect, useRef } from 'preact/hooks';
import { EntityDetail } from './entity-detail';
import { EntityList } from './entity-list';
import { IconButton } from './parts';
import { Resources } from './resources';
import { DOCKS, MIN_HEIGHT, MIN_WIDTH } from './settings';
import type { BuiltInTab, PartProps } from './state';
import { count } from './strings';
import { Systems } from './systems';
import { Groups, Pools, Warnings } from './tables';
import type { InspectorTab, MountedTab } from './types';

const TABS = {
    entities: Entities,
    resources: Resources,
    systems: Systems,
    groups: Groups,
    pools: Pools,
    warnings: Warnings,
};

export function App({ state }: PartProps) {
    const { settings, text, tab } = state;
    const warnings = (state.inspection.warnings() || []).length;
    const badge = warnings > 0 && <span class="badge">{warnings}</span>;
    if (settings.collapsed) {
        return (
            <button
                class={`launcher ${settings.dock}`}
                title={text.title}
                onClick={() => state.configure({ collapsed: false })}
            >
                ECS {state.inspection.isPaused && text.paused} {badge}
            </button>
        );
    }
    const size = settings.dock === 'bottom' ? `height:${settings.height}px` : `width:${settings.width}px`;
    const Body = typeof tab === 'string' ? TABS[tab] : CustomTab;
    const titleOf = (each: BuiltInTab | InspectorTab): string =>
        typeof each === 'string'
            ? text[each]
            : typeof each.title === 'string'
              ? each.title
              : each.title[settings.language];
    return (
        <aside class={`panel ${settings.dock}`} style={size} lang={settings.language} aria-label={text.title}>
            <Grip state={state} />
            <Toolbar state={state} />
            <nav role="tablist">
                {(Object.keys(TABS) as (BuiltInTab | InspectorTab)[]).concat(state.customTabs).map((each) => (
                    <button
                        role="tab"
                        aria-selected={each === tab}
                        onClick={() => state.act(() => (state.tab = each))}
                    >
                        {titleOf(each)}
                        {each === 'warnings' && badge}
                    </button>
                ))}
            </nav>
            {state.failure && (
                <div class="failure banner" role="alert">
                    <span>{state.failure}</span>
                    <IconButton icon="close" label={text.dismiss} onClick={() => state.act(() => {})} />
                </div>
            )}
            <main role="tabpanel">
                <Body state={state} />
            </main>
        </aside>
    );
}

function Toolbar({ state }: PartProps) {
    const { inspection, settings, text } = state;
    const worlds = state.worlds();
    const paused = inspection.isPaused;
    const labelAt = (at: number): string => {
        const namesakes = worlds.slice(0, at).filter((other) => other.name === worlds[at].name).length;
        return worlds[at].name + (namesakes > 0 ? ` (${namesakes + 1})` : '');
    };
    return (
        <header>
            <b class="logo">ECS</b>
            <select
                aria-label={text.world}
                title={text.world}
                value={worlds.indexOf(inspection.world)}
                onChange={(event) => state.act(() => state.showWorld(worlds[+event.currentTarget.value]))}
            >
                {worlds.map((_, at) => (
                    <option value={at}>{labelAt(at)}</option>
                ))}
            </select>
            <IconButton
                icon={paused ? 'play' : 'pause'}
                label={paused ? text.resume : text.pause}
                lit={paused}
                onClick={() => state.act(() => (paused ? inspection.resume() : inspection.pause()))}
            />
            <IconButton icon="step" label={text.step} onClick={() => state.act(() => inspection.step())} />
            <span class="status dim">
                {text.frame(count(inspection.world.frame))}{' '}
                {paused && <span class="warn">{text.paused}</span>}
            </span>
            <button
                class="tool"
                onClick={() => state.configure({ language: settings.language === 'en' ? 'zh' : 'en' })}
            >
                {text.otherLanguage}
            </button>
            <IconButton
                icon="dock"
                label={text.dock}
                onClick={() =>
                    state.configure({ dock: DOCKS[(DOCKS.indexOf(settings.dock) + 1) % DOCKS.length] })
                }
            />
            <IconButton
                icon="hide"
                label={text.collapse}
                onClick={() => state.configure({ collapsed: true })}
            />
        </header>
    );
}

function Grip({ state }: PartProps) {
    function drag(event: PointerEvent): void {
        if (!(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return;
        const dock = state.settings.dock;
        const width = dock === 'left' ? event.clientX : innerWidth - event.clientX;
        const height = innerHeight - event.clientY;
        state.configure(
            dock === 'bottom'
                ? { height: Math.max(height, MIN_HEIGHT) }
                : { width: Math.max(width, MIN_WIDTH) },
        );
    }
    return (
        <div
            class="grip"
            title={state.text.resize}
            onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
            onPointerMove={drag}
        />
    );
}

function Entities({ state }: PartProps) {
    return (
        <div class="split">
            <EntityList state={state} />
            <EntityDetail state={state} />
        </div>
    );
}

function CustomTab({ state }: PartProps) {
    const holder = useRef<HTMLDivElement>(null);
    const mounted = useRef<MountedTab | void>(undefined);
    const tab = state.tab as InspectorTab;
    const context = { inspection: state.inspection, language: state.settings.language };
    const call = (hook: keyof MountedTab): void =>
        state.guard(() => mounted.current && mounted.current[hook] && mounted.current[hook]());

    useLayoutEffect(() => {
        const element = holder.current!.appendChild(document.createElement('div'));
        state.guard(() => (mounted.current = tab.mount(element, context)));
        return () => {
            call('unmount');
            mounted.current = undefined;
            element.remove();
        };
    }, [tab, context.inspection, context.language]);
    useLayoutEffect(() => call('update'));
    return <div class="scroll custom" ref={holder} />;
}
