// Brings package.json in line with the entry points that exist in src/. Run it after adding one.
import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { ROOT } from './lib/entries.cjs';
import { packageFields } from './lib/package-fields.cjs';

async function update(file, change) {
    const json = JSON.stringify(change(JSON.parse(readFileSync(file, 'utf8'))), null, 2);
    writeFileSync(file, await format(json, { ...(await resolveConfig(file)), filepath: file }));
}

process.chdir(ROOT);
const fields = packageFields();
await update('package.json', (old) => {
    const kept = Object.entries(old).filter(([key]) => !(key in fields));
    const at = kept.findIndex(([key]) => key === 'scripts');
    return Object.fromEntries([...kept.slice(0, at), ...Object.entries(fields), ...kept.slice(at)]);
});
await update('package-lock.json', (lock) => {
    lock.packages[''].bin = fields.bin;
    return lock;
});
