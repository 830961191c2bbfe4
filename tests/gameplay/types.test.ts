import { createRequire } from 'node:module';
import { join } from 'node:path';
import type TypeScript from 'typescript';
import { builtPackage } from '../support/built-package';
import { ROOT } from '../support/commands';

beforeAll(() => void builtPackage(), 300000);

test.each([
    ['TypeScript 3.9', 'typescript-3.9', true],
    ['legacy decorators', 'typescript', true],
    ['standard decorators', 'typescript', false],
])('the declarations accept a game and catch its mistakes with %s', (_, compiler, experimentalDecorators) => {
    const ts: typeof TypeScript = createRequire(__filename)(compiler);
    const program = ts.createProgram([join(__dirname, 'types/game.ts')], {
        experimentalDecorators,
        strict: true,
        target: ts.ScriptTarget.ES2015,
        module: ts.ModuleKind.CommonJS,
        lib: ['lib.es2015.d.ts'],
        types: [],
        skipLibCheck: true,
        baseUrl: ROOT,
        paths: Object.fromEntries(builtPackage().map(({ specifier, types }) => [specifier, [types]])),
    });
    const errors = ts.getPreEmitDiagnostics(program).map(({ file, start, messageText }) => {
        const line = file ? file.getLineAndCharacterOfPosition(start).line + 1 : 0;
        return `${line}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
    });
    expect(errors).toEqual([]);
});
