import { existsSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../support/commands';
import { type Page, PAGES, parsePage, readPage } from './pages';

const LINK = /\]\(<?([^)\s>]+)|^\[[^\]^]+\]:\s*(\S+)|\b(?:href|src)="([^"]+)"/gm;

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page: Page): Set<string> {
    const anchors = new Set<string>();
    for (const [, heading] of page.prose.matchAll(/^#+ +(.*)$/gm)) {
        const text = heading.replace(/\]\(.*?\)/g, '').toLowerCase();
        const slug = text.replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-');
        let anchor = slug;
        for (let n = 1; anchors.has(anchor); n++) anchor = `${slug}-${n}`;
        anchors.add(anchor);
    }
    return anchors;
}

function resolves(page: Page, link: string): boolean {
    const [file, anchor] = decodeURI(link).split('#');
    if (!file) return anchorsOf(page).has(anchor);
    const target = path.posix.join(path.posix.dirname(page.name), file);
    if (!existsSync(path.join(ROOT, target))) return false;
    return !anchor || !target.endsWith('.md') || anchorsOf(readPage(target)).has(anchor);
}

function brokenLinks(page: Page): string[] {
    return [...page.prose.replace(/`[^`\n]*`/g, '').matchAll(LINK)]
        .map((match) => match[1] ?? match[2] ?? match[3])
        .filter((link) => !/^[a-z]+:/.test(link) && !resolves(page, link));
}

for (const page of PAGES) {
    test(`${page.name}: relative links resolve`, () => expect(brokenLinks(page)).toEqual([]));
}

test('the check itself finds missing files and headings', () => {
    const good = '[a](../LICENSE) [b](#what-add-does) [c](https://example.com) `pools[d](e)`';
    const page = parsePage(
        'docs/a.md',
        `# What \`add()\` does\n${good}\n[f](gone.md) [g](#gone) <img src="gone.png">`,
    );
    expect(brokenLinks(page)).toEqual(['gone.md', '#gone', 'gone.png']);
});
