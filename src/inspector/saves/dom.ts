/** How long a download may take to begin before its data is let go. */
const DOWNLOAD_PATIENCE_MS = 60000;

/** Makes an element. Strings among the children become text, never markup. */
export function make<K extends keyof HTMLElementTagNameMap>(
    tag: K,
    properties: Partial<HTMLElementTagNameMap[K]>,
    ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
    const element = Object.assign(document.createElement(tag), properties);
    for (const child of children)
        element.appendChild(typeof child === 'string' ? document.createTextNode(child) : child);
    return element;
}

/** Sets an element's text, and hides it while that is empty. */
export function say(element: HTMLElement, text: string): void {
    if (element.textContent !== text) element.textContent = text;
    element.hidden = text === '';
}

export function download(name: string, data: Uint8Array | string): void {
    const href = URL.createObjectURL(new Blob([data as BlobPart]));
    make('a', { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_PATIENCE_MS);
}
