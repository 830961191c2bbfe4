// API Extractor's own check skips the fields of inline object types, and refuses an override that inherits a comment.
const ts = require('typescript');

const isSignature = (node) =>
    ts.isConstructorDeclaration(node) ||
    ts.isCallSignatureDeclaration(node) ||
    ts.isConstructSignatureDeclaration(node);

const isPrivate = (node) => (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private) !== 0;

function needsComment(node) {
    if (ts.isConstructorDeclaration(node)) return node.parameters.length > 0 && !isPrivate(node);
    if (ts.isParameter(node) || ts.isTypeParameterDeclaration(node) || ts.isNamedTupleMember(node))
        return false;
    if (ts.isBindingElement(node) || ts.isPropertyAccessExpression(node)) return false;
    return isSignature(node) || (node.name !== undefined && !isPrivate(node));
}

/** Whether `node` is a type that others are only compared with, so that no editor offers its fields. */
const isPattern = (node) => node.parent.extendsType === node || node.parent.constraint === node;

function nameOf(node) {
    const own = node.name?.getText() ?? (ts.isConstructorDeclaration(node) ? 'constructor' : '()');
    let outer = node.parent;
    while (outer && !outer.name && !isSignature(outer)) outer = outer.parent;
    return outer ? `${nameOf(outer)}.${own}` : own;
}

/**
 * The names and members in these declarations for which an editor shows no text, as `{ file, name }`. A member
 * may inherit its comment from the one that it overrides or implements. Each overload needs its own.
 */
function findUndocumented(declarations, checker) {
    const missing = [];
    const hasText = (target) =>
        ts.displayPartsToString(target.getDocumentationComment(checker)).trim() !== '';
    function check(node) {
        const symbol = node.name && checker.getSymbolAtLocation(node.name);
        const overloads = ts.isAccessor(node) ? [] : (symbol?.declarations.filter(ts.isFunctionLike) ?? []);
        const overload = overloads.length > 1 ? overloads.indexOf(node) + 1 : 0;
        if (hasText(overload || isSignature(node) ? checker.getSignatureFromDeclaration(node) : symbol))
            return;
        const name = nameOf(node) + (overload ? ` (overload ${overload})` : '');
        missing.push({ file: node.getSourceFile().fileName, name });
    }
    function visit(node) {
        if (isPattern(node)) return;
        if (needsComment(node)) check(node);
        ts.forEachChild(node, visit);
    }
    declarations.forEach(visit);
    return missing;
}

module.exports = { findUndocumented };
