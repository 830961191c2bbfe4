import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { shippedTypes, typeErrorsIn } from '../support/type-errors';

const filesIn = (folder: string) => readdirSync(join(__dirname, folder)).map((name) => join(folder, name));

const BASE = {
    ...shippedTypes(),
    target: 'ES2015',
    module: 'ES2015',
    moduleResolution: 'node10',
    lib: ['ES2015', 'DOM'],
};

it.each([
    ['strict off', { strict: false, experimentalDecorators: true }],
    ['strict on', { strict: true, experimentalDecorators: true }],
    ['strict on and standard decorators', { strict: true }],
])('the public surface and the older styles type-check with %s', (_name, settings) => {
    const files = [...filesIn('types'), ...filesIn('games')];
    const checked = settings.strict ? files.filter((file) => !file.endsWith('own-fields.ts')) : files;
    const options = { ...BASE, ...settings };
    expect(typeErrorsIn(__dirname, checked, { compiler: 'typescript', options })).toEqual([]);
});
