import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import ts from 'typescript';

const repository = join(__dirname, '../..');
const filesIn = (folder: string) =>
    readdirSync(join(__dirname, folder)).map((name) => join(__dirname, folder, name));

const BASE: ts.CompilerOptions = {
    target: ts.ScriptTarget.ES2015,
    module: ts.ModuleKind.ES2015,
    moduleResolution: ts.ModuleResolutionKind.Node10,
    lib: ['lib.es2015.d.ts', 'lib.dom.d.ts'],
    types: [],
    skipDefaultLibCheck: true,
};

/** The declarations that users get, by the path that they would have beside the source. */
function emitDeclarations(): Map<string, string> {
    const declarations = new Map<string, string>();
    const options = {
        ...BASE,
        strict: true,
        declaration: true,
        emitDeclarationOnly: true,
        stripInternal: true,
    };
    ts.createProgram([join(repository, 'src/index.ts')], options).emit(undefined, (path, text) =>
        declarations.set(path, text),
    );
    return declarations;
}

let declarations: Map<string, string>;
beforeAll(() => void (declarations = emitDeclarations()), 60000);

function typeErrors(files: string[], settings: ts.CompilerOptions): string[] {
    const options = {
        ...BASE,
        ...settings,
        baseUrl: repository,
        paths: { 'creator-ecs': ['src/index.d.ts'] },
    };
    const host = ts.createCompilerHost(options);
    const isLibrary = (path: string) => path.startsWith(join(repository, 'src/'));
    host.fileExists = (path) => (isLibrary(path) ? declarations.has(path) : ts.sys.fileExists(path));
    host.readFile = (path) => (isLibrary(path) ? declarations.get(path) : ts.sys.readFile(path));
    return ts
        .getPreEmitDiagnostics(ts.createProgram(files, options, host))
        .map(({ file, start, messageText }) => {
            const place = file
                ? `${relative(repository, file.fileName)}:${file.getLineAndCharacterOfPosition(start).line + 1}`
                : '';
            return `${place} ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
        });
}

it.each([
    ['strict off', { strict: false, experimentalDecorators: true }],
    ['strict on', { strict: true, experimentalDecorators: true }],
    ['strict on and standard decorators', { strict: true }],
])(
    'the public surface and the older styles type-check with %s',
    (_name, settings) => {
        const files = [...filesIn('types'), ...filesIn('games')];
        const checked = settings.strict ? files.filter((file) => !file.endsWith('own-fields.ts')) : files;
        expect(typeErrors(checked, settings)).toEqual([]);
    },
    60000,
);
