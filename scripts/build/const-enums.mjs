// Files are compiled one by one, so TypeScript leaves each `const enum` as an object. Without a JIT, reading
// its members would cost a look-up on every hot path, so the build puts the numbers in their place.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

/** The `const enum`s of one source file, as a map from name to members. */
function declaredIn(file) {
    const source = existsSync(file) ? readFileSync(file, 'utf8').replace(/\/\*[^]*?\*\/|\/\/.*/g, '') : '';
    const enums = new Map();
    for (const [, name, body] of source.matchAll(/const enum (\w+) \{([^}]*)\}/g)) {
        const members = new Map();
        let next = 0;
        for (const [, member, value] of body.matchAll(/(\w+)(?: = ([^,\n]+))?/g)) {
            members.set(member, value === undefined ? next : Number(value));
            next = members.get(member) + 1;
        }
        if ([...members.values()].every(Number.isFinite)) enums.set(name, members);
    }
    return enums;
}

function visibleIn(code, file) {
    const enums = declaredIn(file);
    for (const [, names, from] of code.matchAll(/^import \{([^}]*)\} from '(\.[^']*)'/gm)) {
        const theirs = declaredIn(path.resolve(path.dirname(file), `${from}.ts`));
        for (const name of names.trim().split(/\s*,\s*/))
            if (theirs.has(name)) enums.set(name, theirs.get(name));
    }
    return enums;
}

/** Each replacement is as long as what it replaces, so the source map stays right. */
export const inlineConstEnums = () => ({
    name: 'inline-const-enums',
    transform(code, file) {
        if (!/\.tsx?$/.test(file) || !existsSync(file)) return null;
        for (const [name, members] of visibleIn(code, file)) {
            const definition = new RegExp(`\\(function \\(${name}\\) \\{[^}]*\\}\\)\\(${name} .*`);
            code = code
                .replace(definition, (text) => text.replace(/[^\n]/g, ' '))
                .replace(new RegExp(`(?<![\\w.$])${name}\\.(\\w+)`, 'g'), (text, member) =>
                    members.has(member) ? `(${members.get(member)})`.padEnd(text.length) : text,
                );
        }
        return { code, map: null };
    },
});
