import path from 'node:path';
import type TypeScript from 'typescript';
import { builtPackage } from './built-package';
import { ROOT } from './commands';

/** The compiler's own declarations, the engine's and those of other packages: large, and not ours to check. */
const isForeign = (file: string) => /node_modules\/(?!creator-ecs\/)/.test(file);

const parsed = new Map<string, TypeScript.SourceFile>();

interface Settings {
    /** 'typescript' or 'typescript-3.9'. */
    compiler: string;
    /** As in a tsconfig.json in the project's folder. */
    options: object;
}

/** The errors that `tsc` finds in these files of a project and in what they import, as "file:line: text". */
export function typeErrorsIn(project: string, files: string[], { compiler, options }: Settings): string[] {
    const ts: typeof TypeScript = require(compiler);
    const config = ts.convertCompilerOptionsFromJson({ noEmit: true, ...options }, project);
    const host = ts.createCompilerHost(config.options);
    const parse = host.getSourceFile;
    host.getCurrentDirectory = () => project;
    host.jsDocParsingMode = ts.JSDocParsingMode?.ParseForTypeErrors;
    host.getSourceFile = (file, language, ...rest) => {
        if (!isForeign(file)) return parse(file, language, ...rest);
        const key = JSON.stringify([compiler, file, language]);
        if (!parsed.has(key)) parsed.set(key, parse(file, language, ...rest));
        return parsed.get(key);
    };
    const roots = files.map((file) => path.resolve(project, file));
    const program = ts.createProgram(roots, config.options, host);
    const ours = program.getSourceFiles().filter((file) => !isForeign(file.fileName));
    return [
        ...config.errors,
        ...program.getOptionsDiagnostics(),
        ...program.getGlobalDiagnostics(),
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

/** Compiler options with which a file of the repository imports the declarations that ship. */
export const shippedTypes = () => ({
    baseUrl: ROOT,
    paths: Object.fromEntries(builtPackage().map(({ specifier, types }) => [specifier, [types]])),
    types: [],
});
