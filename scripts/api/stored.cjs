const { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const path = require('node:path');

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

/** Makes `folder` hold these texts, given as a map from file name, and nothing else. */
function writeReports(folder, texts) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    for (const [name, text] of texts) writeFileSync(path.join(folder, name), text);
}

/** For each report in `folder` that is wrong, missing or left over: its name, then the lines that differ. */
function differences(folder, texts) {
    const stored = existsSync(folder) ? readdirSync(folder) : [];
    const read = (name) => readFileSync(path.join(folder, name), 'utf8').replaceAll('\r\n', '\n');
    return [...new Set([...texts.keys(), ...stored])].flatMap((name) => {
        const before = stored.includes(name) ? read(name) : '';
        const after = texts.get(name) ?? '';
        return before === after ? [] : [name, ...changedLines(before, after)];
    });
}

module.exports = { writeReports, differences };
