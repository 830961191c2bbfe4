import ts from 'typescript';

/** The library loaded anew, with an empty registry. */
export function freshLibrary(): typeof import('creator-ecs') {
    let library: typeof import('creator-ecs');
    jest.isolateModules(() => {
        library = jest.requireActual('creator-ecs');
    });
    return library;
}

/** Compiles a module as a game's own compiler would, runs it on a fresh library and returns its exports. */
export function runCompiled(source: string, options: ts.CompilerOptions, library = freshLibrary()): any {
    const compilerOptions = { module: ts.ModuleKind.CommonJS, ...options };
    const exported = {};
    const code = ts.transpileModule(source, { compilerOptions }).outputText;
    new Function('exports', 'require', code)(exported, () => library);
    return exported;
}

/** The ways in which games get compiled. */
export const COMPILERS: [string, ts.CompilerOptions][] = [
    ['ES5 with legacy decorators', { target: ts.ScriptTarget.ES5, experimentalDecorators: true }],
    [
        'ES5 with defined fields',
        { target: ts.ScriptTarget.ES5, experimentalDecorators: true, useDefineForClassFields: true },
    ],
    [
        'native classes with legacy decorators',
        { target: ts.ScriptTarget.ES2022, experimentalDecorators: true },
    ],
    ['native classes with standard decorators', { target: ts.ScriptTarget.ES2022 }],
    ['ES2015 with standard decorators', { target: ts.ScriptTarget.ES2015 }],
];
