const { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { readSurfaces } = require('./surface.cjs');
const { findUndocumented } = require('./undocumented.cjs');

/** The lines that only one of the texts has, marked as in a diff. */
function changedLines(before, after) {
    const added = after.split('\n');
    const removed = before.split('\n').filter((line) => {
        const at = added.indexOf(line);
        if (at >= 0) added.splice(at, 1);
        return at < 0;
    });
    return [...removed.map((line) => `- ${line}`), ...added.map((line) => `+ ${line}`)];
}

/** Reads the entry points, given as `{ specifier, base, file }` with the path of each one's declaration file. */
function readApi(entries) {
    const { checker, surfaces } = readSurfaces(entries.map((entry) => entry.file));

    function reports() {
        const { reportsOf } = require('./reports.cjs');
        const texts = reportsOf(entries.map((entry, i) => ({ ...entry, surface: surfaces[i] })));
        return new Map(entries.map((entry, i) => [`${entry.base}.api.md`, texts[i]]));
    }

    return {
        undocumented: () => findUndocumented(new Set(surfaces.flatMap((surface) => [...surface])), checker),

        writeReports(folder) {
            const texts = reports();
            rmSync(folder, { recursive: true, force: true });
            mkdirSync(folder);
            for (const [name, text] of texts) writeFileSync(path.join(folder, name), text);
        },

        /** The reports in `folder` that are wrong, missing or left over, as `{ name, lines }`. */
        staleReports(folder) {
            const texts = reports();
            const stored = existsSync(folder) ? readdirSync(folder) : [];
            const read = (name) => readFileSync(path.join(folder, name), 'utf8').replaceAll('\r\n', '\n');
            return [...new Set([...texts.keys(), ...stored])].flatMap((name) => {
                const before = stored.includes(name) ? read(name) : '';
                const after = texts.get(name) ?? '';
                return before === after ? [] : [{ name, lines: changedLines(before, after) }];
            });
        },
    };
}

module.exports = { readApi };
