import { h, render } from 'preact';
import { EcsError, Entity, EntityRef, World } from '../../core/index';
import { clock } from '../../debug/index';
import { checkFunction } from '../../support/index';
import { checkWorld } from '../inspection';
import { App } from './app';
import { isolateInput } from './isolate';
import { DOCKS, LANGUAGES, loadSettings } from './settings';
import { PanelState } from './state';
import { STYLES } from './styles';
import type { InspectorOptions, InspectorPanel } from './types';

const REFRESH_MILLISECONDS = 150;
/** After a slow redraw the panel rests this many times as long, so that it leaves the game its frames. */
const REST = 25;
const MAX_REST_MILLISECONDS = 2000;

let current: InspectorPanel | null = null;

/** Opens the panel over the page. There is one at a time: a panel that is already open is closed. */
export function openInspector(options: InspectorOptions = {}): InspectorPanel {
    if (typeof document !== 'object' || !document.documentElement || !document.documentElement.attachShadow) {
        throw new EcsError(
            'NO_DOM',
            'openInspector(): this platform has no web page. Call it only in a browser, or use an Inspection.',
        );
    }
    const settings = loadSettings();
    const { worlds = [], language = settings.language, dock = settings.dock } = options;
    if (
        options instanceof World ||
        !Array.isArray(worlds) ||
        LANGUAGES.indexOf(language) < 0 ||
        DOCKS.indexOf(dock) < 0
    ) {
        throw new EcsError(
            'BAD_ARGUMENT',
            "openInspector(): an option is wrong. Pass any of { worlds: [world], language: 'en' or 'zh', dock: 'right', 'bottom' or 'left' }.",
        );
    }
    for (const world of worlds) checkWorld(world, 'openInspector');
    Object.assign(settings, { language, dock, collapsed: options.collapsed ?? settings.collapsed });
    if (current) current.close();

    const host = document.createElement('ecs-inspector');
    const shadow = host.attachShadow({ mode: 'open' });
    shadow.appendChild(document.createElement('style')).textContent = STYLES;
    const container = shadow.appendChild(document.createElement('div'));
    isolateInput(host, shadow);

    let timer: ReturnType<typeof setTimeout> | undefined;
    let drawing = false;
    const state = new PanelState(settings, worlds, refresh);

    function refresh(): void {
        // Removing a focused input blurs it, and a tab may refresh from its `update`: both come in mid-draw.
        if (drawing || current !== panel) return;
        clearTimeout(timer);
        const start = clock.now();
        drawing = true;
        try {
            state.review();
            render(h(App, { state }), container);
        } finally {
            drawing = false;
            const rest = Math.min((clock.now() - start) * REST, MAX_REST_MILLISECONDS);
            timer = setTimeout(refresh, Math.max(rest, REFRESH_MILLISECONDS));
        }
    }

    const panel: InspectorPanel = {
        get inspection() {
            return state.inspection;
        },
        show(target) {
            const isEntity = target instanceof Entity || target instanceof EntityRef;
            const world = isEntity ? target.world : target;
            checkWorld(world, 'show');
            if (isEntity) state.showEntity(world!, target.eid);
            else state.showWorld(target);
            settings.collapsed = false;
            refresh();
        },
        addTab(tab) {
            checkFunction(tab && tab.mount, 'addTab');
            if (!tab.title)
                throw new EcsError('BAD_ARGUMENT', 'addTab(): the tab has no title. Give it one.');
            if (state.customTabs.indexOf(tab) < 0) state.customTabs.push(tab);
            refresh();
            return () => {
                state.customTabs = state.customTabs.filter((other) => other !== tab);
                if (state.tab === tab) state.tab = 'entities';
                refresh();
            };
        },
        refresh,
        close() {
            if (current !== panel) return;
            current = null;
            clearTimeout(timer);
            render(null, container);
            host.remove();
            state.dispose();
        },
    };
    current = panel;
    // Outside the body, no transform or clipping of the game's layout reaches the panel.
    document.documentElement.appendChild(host);
    refresh();
    return panel;
}
