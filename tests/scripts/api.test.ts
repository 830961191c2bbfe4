import { cpSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { checkApi } from '../../scripts/api/check.cjs';
import { otherPromises } from '../../scripts/api/promises.cjs';
import { differences, writeReports } from '../../scripts/api/stored.cjs';
import { CLI, SCRIPT, SCRIPT_ALL } from '../../scripts/lib/entries.cjs';
import { builtPackage } from '../support/built-package';
import { ROOT, temporaryFolder, writeFiles } from '../support/commands';

const folder = temporaryFolder();

/** Checks entry points that have these declarations. */
function problemsOf(declarations: Record<string, string>, reports?: object): string[] {
    const entries = Object.entries(declarations).map(([name, text]) => {
        writeFiles(folder, { [`${name}.d.ts`]: `${text}\nexport {};` });
        return { specifier: name, base: name, file: path.join(folder, `${name}.d.ts`) };
    });
    return checkApi({ entries, sourceOf: (file: string) => path.basename(file), reports });
}

describe('doc comments', () => {
    test.each([
        ['f', '§ export declare function f(): void;'],
        [
            'f (overload 2)',
            '/** A. */ export declare function f(): void;\n§ export declare function f(a: 1): void;',
        ],
        ['A.x', '/** A. */ export declare class A {\n§ x: number }'],
        ['A.run', '/** A. */ export declare class A {\n§ protected run(): void }'],
        ['A.constructor', '/** A. */ export declare class A {\n§ constructor(a: 1) }'],
        ['E.On', '/** A. */ export declare enum E {\n§ On }'],
        ['f.options.size', '/** A. */ export declare function f(options: {\n§ size: number }): void;'],
        ['Hidden', '§ type Hidden = 1;\n/** A. */ export declare const a: Hidden;'],
        [
            'Deep.x',
            '/** A. */ interface Deep {\n§ x: 1 }\n/** A. */ type Hidden = Deep[];\n/** A. */ export type A = Hidden;',
        ],
    ])('%s needs one', (name, text) => {
        expect(problemsOf({ a: text.replace('§', '/** Has text. */') })).toEqual([]);
        for (const comment of ['', '/** */', '/** @see other */']) {
            expect(problemsOf({ a: text.replace('§', comment) })).toEqual([
                `a.d.ts: ${name}`,
                'Public names with no doc comment: 1.',
            ]);
        }
    });

    test('private members, overrides and types that nothing public names need none', () => {
        const a = `
            interface Unreached { x: 1 }
            /** A. */ export declare class A {
                private x;
                /** Runs. */ run(): void
            }
            /** B. */ export declare class B extends A { run(): void }`;
        expect(problemsOf({ a })).toEqual([]);
    });
});

test.each([
    ['one thing', "export { A } from './a';"],
    ['two things', '/** B. */ export type A = 2;'],
])('two entry points may not export %s under one name', (_, b) => {
    expect(problemsOf({ a: '/** A. */ export declare class A {}', b })).toEqual([
        'A: a, b',
        'A name may be exported by only one entry point.',
    ]);
});

describe('the reports of entry points', () => {
    const SURFACE = `
        /** Options. */ interface Options {
            /** Size. */ size?: number
        }
        /** Makes. */ export declare function make(options: Options): string;
        /** Frees. */ export declare function free(): void;`;
    const CHANGES = {
        removed: [/.*free.*/, '', '- export function free(): void;'],
        added: [/$/, '\n/** A. */ export type Extra = 1;', '+ export type Extra = 1;'],
        retyped: ['string', 'string | null', '+ export function make(options: Options): string | null;'],
        unexported: ['size?', 'size', '+     size: number'],
    } as const;
    const names = ['reworded', ...Object.keys(CHANGES)];
    const all = (textOf: (name: string) => string) =>
        Object.fromEntries(names.map((name) => [name, textOf(name)]));
    const reports = { folder: path.join(folder, 'reports'), others: new Map() };
    let problems: string[];

    beforeAll(() => {
        const before = all(() => SURFACE);
        const after = all((name) =>
            name in CHANGES
                ? SURFACE.replace(CHANGES[name][0], CHANGES[name][1])
                : SURFACE.replace('Makes', 'Builds'),
        );
        problemsOf(before, { ...reports, update: true });
        problems = problemsOf(after, reports);
    });

    test.each(Object.keys(CHANGES))('show a declaration that is %s', (name) => {
        const own = problems.slice(problems.indexOf(`${name}.api.md`)).slice(0, 3);
        expect(own).toContainEqual(expect.stringContaining(CHANGES[name][2]));
        expect(problems.at(-1)).toContain('npm run api');
    });

    test('do not change with a comment', () => expect(problems).not.toContain('reworded.api.md'));
});

test('a report that is missing or left over is a difference', () => {
    const stored = path.join(folder, 'stored');
    writeReports(stored, new Map([['old', 'a\n']]));
    expect(differences(stored, new Map([['new', 'b\n']]))).toEqual(['new', '+ b', 'old', '- a']);
});

describe('the other promises', () => {
    const [copy, stored] = ['package', 'promises'].map((name) => path.join(folder, name));

    beforeAll(() => {
        builtPackage();
        for (const name of ['package.json', 'LICENSE', 'assets', 'dist', 'docs/errors.md']) {
            const filter = (file: string) => !file.endsWith('.map');
            cpSync(path.join(ROOT, name), path.join(copy, name), { recursive: true, filter });
        }
        writeReports(stored, otherPromises(copy));
    });

    test('a change to any of them is a difference', () => {
        expect(differences(stored, otherPromises(copy))).toEqual([]);
        const edit = (file: string, from: string | RegExp, to: string) =>
            writeFiles(copy, { [file]: readFileSync(path.join(copy, file), 'utf8').replace(from, to) });
        edit('package.json', '"./save":', '"./saving":');
        edit('docs/errors.md', /`DEAD_ENTITY`/g, '`GONE`');
        edit(CLI.file, /--dry-run/g, '--pretend');
        edit(SCRIPT, 'var ecs=', 'var engine=');
        edit(SCRIPT_ALL, /$/, '\ndelete ecs.packed;');
        rmSync(path.join(copy, 'assets/creator-3/EcsRoot.ts'));

        const removed = differences(stored, otherPromises(copy)).filter((line) => line.startsWith('-'));
        const lost = [
            /exports \.\/save /,
            /DEAD_ENTITY/,
            /--dry-run/,
            /- ecs$/,
            /ecs\.packed$/,
            /EcsRoot\.ts$/,
        ];
        expect(lost.filter((pattern) => !removed.some((line) => pattern.test(line)))).toEqual([]);
    });
});
