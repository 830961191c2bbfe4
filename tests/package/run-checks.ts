import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import { buildSync } from 'esbuild';
import { transpile } from '../../scripts/lib/transpile.cjs';
import { parsePage } from '../docs/pages';
import { bareRealm, builtPackage } from '../support/built-package';
import { node, writeFiles } from '../support/commands';
import { GAME } from './game';

const entries = builtPackage();
const clients = entries.filter((entry) => entry.client);

/** Prints 3 only if the game sees one library through both doors. */
const BOTH_DOORS = {
    'required.cjs': `module.exports = require('creator-ecs');`,
    'both.mjs': `
        import { ecs } from 'creator-ecs';
        import required from './required.cjs';
        ${GAME}
        print(required.query(required.allOf(Speed))[0].Speed.x);`,
};

/** Runs a bundle as a platform with no modules would, and returns what it passed to `print`. */
function printedBy(bundle: string): unknown {
    const realm = bareRealm();
    vm.runInContext(`var printed; function print(value) { printed = value; }\n${bundle}`, realm);
    return realm.printed;
}

/** Tests that the package installed in `project` runs in every way that users load it. */
export function checkRuns(project: string): void {
    const installed = path.join(project, 'node_modules/creator-ecs');
    const manifest = () => JSON.parse(readFileSync(path.join(installed, 'package.json'), 'utf8'));

    function runFile(name: string, code: string): string {
        writeFiles(project, { [name]: code });
        return node([name], project).trim();
    }

    test.each([
        ['named.cjs', `const { ecs } = require('creator-ecs');`],
        ['whole.cjs', `const ecs = require('creator-ecs');`],
        ['named.mjs', `import { ecs } from 'creator-ecs';`],
        ['whole.mjs', `import * as ecs from 'creator-ecs';`],
    ])('a game runs in Node as %s', (name, header) => {
        expect(runFile(name, `${header} ${GAME} console.log(result);`)).toBe('3');
    });

    test.each(['README.md', 'README.zh-CN.md'])('the example in the installed %s runs', (name) => {
        const { run } = parsePage(name, readFileSync(path.join(installed, name), 'utf8'));
        const { code } = transpile(run, path.join(project, 'readme.ts'), { module: 'CommonJS' });
        const report = 'console.assert = (holds) => console.log(holds ? "holds" : "fails");';
        const printed = runFile('readme.cjs', `${report}\n${code}`);
        expect(printed).toContain('holds');
        expect(printed).not.toContain('fails');
    });

    test('in Node, `import` and `require` give the same objects for every entry point', () => {
        const printed = runFile(
            'same.cjs',
            `Promise.all(${JSON.stringify(entries.map((entry) => entry.specifier))}.map(async (name) => {
                const imported = await import(name);
                return Object.keys(imported).filter((key) => imported[key] === require(name)[key]);
            })).then((names) => console.log(JSON.stringify(names)));`,
        );
        expect(JSON.parse(printed)).toEqual(entries.map((entry) => [...entry.exports].sort()));
    });

    test.each([
        ['the `module` condition', ['module'], 'dist/esm/'],
        ['no `module` condition', [], 'dist/cjs/'],
    ])('in a bundler with %s, `import` and `require` share one registry', (_, conditions, build) => {
        writeFiles(project, BOTH_DOORS);
        const options = { absWorkingDir: project, entryPoints: ['both.mjs'], bundle: true, write: false };
        const bundle = buildSync({ ...options, conditions }).outputFiles[0].text;
        expect(bundle).toContain(build);
        expect(printedBy(bundle)).toBe(3);
    });

    test("Creator 3's conditions lead to real ES modules", () => {
        const code = `import { ecs } from 'creator-ecs'; ${GAME} console.log(result, import.meta.resolve('creator-ecs'));`;
        writeFiles(project, { 'creator.mjs': code });
        expect(node(['--conditions=cc', 'creator.mjs'], project)).toMatch(/^3 .*dist\/esm\/creator-ecs\.mjs/);
    });

    test("Creator 2.4's browserify, which does not read `exports`, finds every client entry point", () => {
        const requires = clients.map(({ specifier }) => `require('${specifier}');`).join('');
        writeFiles(project, {
            'old.js': `${requires} var ecs = require('creator-ecs').ecs; ${GAME} print(result);`,
        });
        expect(printedBy(node([require.resolve('browserify/bin/cmd.js'), 'old.js'], project))).toBe(3);
    });

    test('the script-tag file runs a game', () => {
        const script = readFileSync(path.join(installed, manifest().unpkg), 'utf8');
        expect(printedBy(`${script}\n${GAME} print(result);`)).toBe(3);
    });

    test('the licences and the commands are installed', () => {
        const commands = Object.keys(manifest().bin ?? {}).map((name) => `../.bin/${name}`);
        const files = ['LICENSE', 'dist/THIRD-PARTY-NOTICES.txt', ...commands];
        expect(files.filter((file) => !existsSync(path.join(installed, file)))).toEqual([]);
    });
}
