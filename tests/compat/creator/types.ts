import { createRequire } from 'node:module';
import path from 'node:path';
import { ROOT, writeFiles } from '../../support/commands';
import { filesIn } from './projects';
import type { Generation } from './projects';

const load = createRequire(__filename);

const ENV = "declare module 'cc/env' { export const EDITOR: boolean; }";

/** The type errors in a project's scripts and in the declarations that `init` wrote, with the settings of Creator's templates. */
export function typeErrors(
    project: string,
    generation: Generation,
    compiler: 'typescript' | 'typescript-3.9',
    options: object = {},
    more: string[] = [],
): string[] {
    const ts = load(compiler);
    writeFiles(project, { 'temp/env.d.ts': ENV });
    const engine =
        generation === 3
            ? [
                  path.join(ROOT, 'node_modules/@cocos/creator-types/engine/cc.d.ts'),
                  path.join(project, 'temp/env.d.ts'),
              ]
            : [path.join(__dirname, 'stand-in-creator-2.d.ts')];
    const template =
        generation === 3
            ? {
                  target: 'ES2015',
                  module: 'ES2015',
                  isolatedModules: true,
                  paths: { 'db://creator-ecs/*': ['extensions/creator-ecs/assets/*'] },
              }
            : { target: 'ES5', module: 'CommonJS', lib: ['es5', 'dom'] };
    const config = ts.convertCompilerOptionsFromJson(
        {
            ...template,
            moduleResolution: 'node',
            experimentalDecorators: true,
            types: [],
            baseUrl: '.',
            noEmit: true,
            ...options,
        },
        project,
    );
    const scripts = filesIn(path.join(project, 'assets')).filter((file) => file.endsWith('.ts'));
    const program = ts.createProgram(
        [...scripts.map((file) => path.join(project, 'assets', file)), ...engine, ...more],
        config.options,
    );
    // Cocos' own declarations do not pass a check.
    const ours = program
        .getSourceFiles()
        .filter((file) => !/node_modules\/(@cocos|typescript)/.test(file.fileName));
    return [
        ...config.errors,
        ...program.getOptionsDiagnostics(),
        ...ours.flatMap((file) => [
            ...program.getSyntacticDiagnostics(file),
            ...program.getSemanticDiagnostics(file),
        ]),
    ].map(({ file, start, messageText }) => {
        const place =
            file &&
            `${path.relative(project, file.fileName)}:${file.getLineAndCharacterOfPosition(start).line + 1}`;
        return `${place}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`;
    });
}
