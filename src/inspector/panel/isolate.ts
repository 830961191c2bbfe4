const SWALLOWED =
    'keypress input change paste copy cut click dblclick auxclick contextmenu wheel mousewheel mousemove ' +
    'pointermove touchstart touchmove touchend touchcancel';

/** Keeps what is typed and clicked in the panel from the game's listeners. */
export function isolateInput(host: HTMLElement, shadow: ShadowRoot): void {
    for (const type of SWALLOWED.split(' '))
        host.addEventListener(type, (event) => event.stopPropagation(), { passive: true });

    // The release of what was pressed in the game goes through, or the game would hold it down for ever.
    for (const device of ['key', 'mouse', 'pointer']) {
        const pressed = new Set<unknown>();
        const which = (event: Event): unknown =>
            (event as KeyboardEvent).code || (event as MouseEvent).button;
        host.addEventListener(`${device}down`, (event) => {
            if (!(event as KeyboardEvent).repeat) pressed.add(which(event));
            event.stopPropagation();
        });
        host.addEventListener(
            `${device}up`,
            (event) => pressed.delete(which(event)) && event.stopPropagation(),
        );
    }

    // Clicking a button leaves the keyboard with the game.
    shadow.addEventListener('mousedown', (event) => {
        if (!(event.target as Element).closest('button, [type=checkbox]')) return;
        event.preventDefault();
        if (shadow.activeElement) (shadow.activeElement as HTMLElement).blur();
    });
}
