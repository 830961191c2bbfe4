import { buildSync } from 'esbuild';
import { builtPackage } from '../support/built-package';
import { ROOT } from '../support/commands';

/** How many bytes of an entry point's own code and libraries a minified game keeps. */
function bytesKept(feature: string, statement: string): number {
    const { metafile } = buildSync({
        stdin: { contents: `${statement} 'creator-ecs/${feature}';`, resolveDir: ROOT },
        bundle: true,
        minify: true,
        format: 'esm',
        write: false,
        metafile: true,
        tsconfigRaw: {},
    });
    return Object.entries(Object.values(metafile.outputs)[0].inputs)
        .filter(([file]) => file.endsWith(`-${feature}.mjs`))
        .reduce((sum, [, input]) => sum + input.bytesInOutput, 0);
}

const share = (feature: string, statement: string) =>
    bytesKept(feature, statement) / bytesKept(feature, 'export * from');

beforeAll(() => void builtPackage());

// What stays is code that runs on import: one top-level call that names a class keeps all that the class reaches.
test.each(['extend', 'packed', 'gameplay', 'save', 'net', 'cocos'])(
    'a game that uses no name of %s keeps under a tenth of it',
    (feature) => expect(share(feature, 'import')).toBeLessThan(0.1),
);

test.each([
    ['gameplay', 'SpatialGrid', 0.15],
    ['save', 'checksum', 0.2],
    ['save', 'save', 0.35],
    ['save', 'Timeline', 0.35],
    ['save', 'load', 0.6],
    ['net', 'packet', 0.15],
    ['net', 'Network', 0.7],
])('of %s, `%s` alone keeps a share under %d', (feature, name, most) => {
    expect(share(feature, `export { ${name} } from`)).toBeLessThan(most);
});
