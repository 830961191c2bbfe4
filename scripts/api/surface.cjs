const ts = require('typescript');

const OPTIONS = { strict: true, noLib: true, types: [], module: 'esnext', moduleResolution: 'bundler' };

/**
 * What users can reach from each of these declaration files: the `names` that it exports, and the set of top-level
 * `declarations` of those and of every type that they name, exported or not.
 */
function readSurfaces(files) {
    const program = ts.createProgram(files, ts.convertCompilerOptionsFromJson(OPTIONS, '.').options);
    const checker = program.getTypeChecker();
    const isOurs = (node) => !program.isSourceFileFromExternalLibrary(node.getSourceFile());
    const isTopLevel = (node) =>
        ts.isSourceFile(node) || ts.isSourceFile(node.parent) || ts.isVariableDeclaration(node);

    const exportsOf = (node) => checker.getExportsOfModule(checker.getSymbolAtLocation(node));

    function surfaceOf(file) {
        const reached = new Set([program.getSourceFile(file)]);
        function reach(symbol) {
            const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
            for (const node of target.declarations ?? [])
                if (isOurs(node) && isTopLevel(node)) reached.add(node);
        }
        function visit(node) {
            const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
            if (symbol) reach(symbol);
            ts.forEachChild(node, visit);
        }
        for (const node of reached) {
            if (ts.isSourceFile(node)) exportsOf(node).forEach(reach);
            else visit(node);
        }
        return {
            names: exportsOf(program.getSourceFile(file)).map((symbol) => symbol.name),
            declarations: new Set([...reached].filter((node) => !ts.isSourceFile(node))),
        };
    }

    return { checker, surfaces: files.map(surfaceOf) };
}

module.exports = { readSurfaces };
