import assert from 'node:assert';
import path from 'node:path';
import ts from 'typescript';
import { formatDiagnostics, transpile } from '../../scripts/lib/transpile.cjs';
import { ROOT } from '../support/commands';
import { type Page, PAGES, parsePage } from './pages';

const fence = (info: string, code: string) => `\`\`\`${info}\n${code}\n\`\`\`\n`;
const ILL_TYPED = parsePage('ill-typed.md', `Text\n${fence('ts no-run', 'const n: number = "";')}`);
const pages = PAGES.filter((page) => page.compiled.trim());

/** Beside the page, so that its relative imports work. TypeScript wants forward slashes. */
const moduleOf = (page: Page) => `${path.join(ROOT, page.name).replaceAll('\\', '/')}.ts`;

function createProgram(): ts.Program {
    const folder = path.join(ROOT, 'samples');
    const { config } = ts.readConfigFile(path.join(folder, 'tsconfig.json'), ts.sys.readFile);
    const { options } = ts.parseJsonConfigFileContent(config, ts.sys, folder);
    const sources = new Map([ILL_TYPED, ...pages].map((page) => [moduleOf(page), page.compiled]));
    const roots = [...sources.keys()];
    if (pages.some((page) => /from 'cc(\/env)?'/.test(page.compiled)))
        roots.push(path.join(__dirname, 'cc.d.ts'));

    const host = ts.createCompilerHost(options);
    host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
    host.readFile = (file) => sources.get(file) ?? ts.sys.readFile(file);
    return ts.createProgram(roots, { ...options, moduleDetection: ts.ModuleDetectionKind.Force }, host);
}

let program: ts.Program | undefined;

function typeErrors(page: Page): string {
    program ??= createProgram();
    const file = program.getSourceFile(moduleOf(page));
    return formatDiagnostics([
        ...program.getSyntacticDiagnostics(file),
        ...program.getSemanticDiagnostics(file),
    ]);
}

/** Runs a page with a registry of its own and a silent console, on which `assert` throws. */
async function runPage(page: Page): Promise<void> {
    const file = moduleOf(page);
    const { code } = transpile(page.run, file, { module: 'CommonJS' });
    const silent = Object.fromEntries(Object.keys(console).map((method) => [method, () => {}]));
    const load = (name: string) =>
        require(name.startsWith('.') ? path.resolve(path.dirname(file), name) : name);
    jest.resetModules();
    const body = new Function('require', 'exports', 'console', `return (async () => {${code}\n})();`);
    await body(load, {}, { ...silent, assert });
}

for (const page of pages) {
    test(`${page.name}: the examples type-check`, () => expect(typeErrors(page)).toBe(''));
    if (page.run.trim())
        test(`${page.name}: the examples run`, () => expect(runPage(page)).resolves.toBeUndefined());
}

describe('the check itself', () => {
    test('reports a type error at its line of the page', () => {
        expect(typeErrors(ILL_TYPED)).toMatch(/ill-typed\.md\.ts\(3,7\): error TS2322/);
    });

    test('joins the blocks that run, and leaves out the others', async () => {
        const blocks = [
            fence('ts', 'const message = await Promise.resolve("last block");'),
            fence('ts no-run', 'throw new Error("no-run");'),
            fence('text', 'not code'),
            fence('ts', 'console.assert(false, message);'),
        ];
        await expect(runPage(parsePage('a.md', blocks.join('')))).rejects.toThrow('last block');
    });

    test('gives each page its own registry', async () => {
        const page = parsePage(
            'a.md',
            fence('ts', `import { ecs } from 'creator-ecs'; ecs.register('A')(class {});`),
        );
        await runPage(page);
        await expect(runPage(page)).resolves.toBeUndefined();
    });
});
