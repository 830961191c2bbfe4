import { openKit } from '../libraries/index.mjs';
import { bulletHell } from '../workloads/bullet-hell.mjs';

// The overlay and the panel redraw on timers, which never fire inside a timed loop. So one timed step is the
// frames between two redraws at 60 frames a second, then the redraw and its layout. Painting is not included.
const OVERLAY_FRAMES = 15;
const PANEL_FRAMES = 9;
const ENTITIES = 100_000;
const REPLACED = 100;

const perFrame = { label: 'ms a game frame', format: (ms) => ms.toFixed(3) };

async function debuggedGame(contender) {
    const kit = await openKit('creator-ecs');
    const game = await bulletHell(kit);
    const debugging = contender !== 'plain';
    const options = { overlay: 'document' in globalThis, checks: contender === 'debug mode' };
    if (debugging) kit.root.initDebug(options);
    return {
        ...game,
        frame() {
            for (let i = 0; i < OVERLAY_FRAMES; i++) {
                game.input();
                if (debugging) kit.root.debugExecute(1);
                else kit.root.execute(1);
            }
            if (!debugging || !globalThis.document) return;
            // Asking again redraws the overlay.
            kit.root.initDebug(options);
            document.getElementById('ecs-overlay').getBoundingClientRect();
        },
        metrics: ({ median }) => ({ perFrame: median / OVERLAY_FRAMES }),
    };
}

async function inspectedGame(tab) {
    if (!globalThis.document) return { unavailable: 'needs a page: run it in the chromium mode' };
    const { ecs } = await import('creator-ecs');
    const { openInspector } = await import('creator-ecs/inspector');
    const kit = await openKit('creator-ecs');
    const kinds = Array.from({ length: 30 }, (_, i) => `Kind${i}`);
    for (const name of ['Position', ...kinds]) await kit.define(name, ['x', 'y']);
    const spawners = kinds.map((kind) => kit.spawner(['Position', kind]));
    const entities = Array.from({ length: ENTITIES }, (_, i) => spawners[i % kinds.length]());
    let seen = 0;
    let next = 0;
    for (const kind of kinds) {
        class Count extends ecs.ExecuteSystem {
            systemName = kind;
            filter = () => ecs.allOf(kit.types[kind]);
            update = (all) => (seen = (seen + all.length) & 0xffffff);
        }
        kit.root.add(new Count());
    }

    const panel = tab === 'closed' ? null : openInspector({ worlds: [kit.world], language: 'en' });
    const shadow = document.querySelector('ecs-inspector')?.shadowRoot;
    if (panel) {
        panel.show(kit.spawner(['Position'])());
        const search = shadow.querySelector('[type=search]');
        search.value = 'Position !Kind3';
        search.dispatchEvent(new Event('input'));
        [...shadow.querySelectorAll('[role=tab]')].find((button) => button.textContent === tab).click();
    }
    return {
        frame() {
            for (let i = 0; i < PANEL_FRAMES; i++) {
                for (let n = 0; n < REPLACED; n++, next = (next + 1) % ENTITIES) {
                    entities[next].destroy();
                    entities[next] = spawners[next % kinds.length]();
                }
                kit.root.execute(1);
            }
            panel?.refresh();
            shadow?.querySelector('main').getBoundingClientRect();
        },
        checksum: () => seen,
        metrics: ({ median }) => ({ perFrame: median / PANEL_FRAMES }),
        close: () => panel?.close(),
    };
}

const TABS = ['Entities', 'Systems', 'Pools'];

export default {
    title: 'Debug mode and the inspector',
    description:
        `debug_mode is the bullet hell game, ${OVERLAY_FRAMES} frames a step, with the overlay where there is a page. ` +
        `open_inspector has 100,000 entities, ${REPLACED} of them replaced a frame, and 30 systems; a step is ` +
        `${PANEL_FRAMES} frames and one redraw of the named tab.`,
    cases: [
        {
            name: 'debug_mode',
            modes: ['jit', 'chromium'],
            contenders: ['plain', 'debug mode', 'without checks'],
            metrics: { perFrame },
            weight: 6,
            warmFrames: 10,
            checkFrames: 1,
            setup: debuggedGame,
        },
        {
            name: 'open_inspector',
            modes: ['chromium'],
            contenders: ['closed', ...TABS],
            metrics: { perFrame },
            weight: 3,
            warmFrames: 15,
            checkFrames: 1,
            setup: inspectedGame,
        },
    ],
    goals: [
        {
            label: 'debug_mode, chromium: time that debug mode with the overlay adds to a frame',
            atMost: 25,
            unit: '%',
            value(of) {
                const time = (contender) => of('debug_mode', contender, { mode: 'chromium' }).median;
                return (time('debug mode') / time('plain') - 1) * 100;
            },
        },
        ...TABS.map((tab) => ({
            label: `open_inspector, chromium: time that the ${tab} tab adds to a frame`,
            atMost: 2,
            unit: ' ms',
            value(of) {
                const time = (contender) => of('open_inspector', contender, { mode: 'chromium' }).perFrame;
                return time(tab) - time('closed');
            },
        })),
    ],
};
