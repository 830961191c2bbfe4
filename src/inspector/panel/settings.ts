import type { Dock, Language } from './types';

const KEY = 'creator-ecs.inspector';

export const DOCKS: Dock[] = ['right', 'bottom', 'left'];
export const LANGUAGES: Language[] = ['en', 'zh'];
export const MIN_WIDTH = 360;
export const MIN_HEIGHT = 160;

/** What the browser remembers of the panel. */
export interface Settings {
    language: Language;
    dock: Dock;
    collapsed: boolean;
    width: number;
    height: number;
}

/** The remembered settings, with a default for each that is missing or makes no sense. */
export function loadSettings(): Settings {
    let saved: Partial<Settings> = {};
    try {
        saved = Object(JSON.parse(localStorage.getItem(KEY)!));
    } catch {
        // Storage is blocked, or holds something else.
    }
    const browserLanguage = /^zh/i.test(navigator.language) ? 'zh' : 'en';
    return {
        language: LANGUAGES.indexOf(saved.language!) >= 0 ? saved.language! : browserLanguage,
        dock: DOCKS.indexOf(saved.dock!) >= 0 ? saved.dock! : 'right',
        collapsed: saved.collapsed === true,
        width: saved.width! >= MIN_WIDTH ? Number(saved.width) : 480,
        height: saved.height! >= MIN_HEIGHT ? Number(saved.height) : 340,
    };
}

export function saveSettings(settings: Settings): void {
    try {
        localStorage.setItem(KEY, JSON.stringify(settings));
    } catch {
        // The panel works without remembering.
    }
}
