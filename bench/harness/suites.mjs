import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Loads every `name.mjs` and `name/index.mjs` in a folder. */
export async function findSuites(folder) {
    const suites = [];
    for (const item of readdirSync(folder).sort()) {
        const file = item.endsWith('.mjs') ? join(folder, item) : join(folder, item, 'index.mjs');
        if (!existsSync(file)) continue;
        const { default: suite } = await import(pathToFileURL(file));
        suites.push({ ...suite, name: item.replace(/\.mjs$/, ''), file });
    }
    return suites;
}

const modesOf = (spec) => spec.modes ?? ['jit'];
const variantsOf = (spec) => spec.variants ?? ['plain'];

/** A test for names. A pattern that fits nothing is refused, so that a typo cannot drop a peer unseen. */
function chooser(flag, given, known) {
    if (!given) return () => true;
    const patterns = given
        .flatMap((text) => text.split(','))
        .map((text) => {
            const escaped = text.trim().replace(/[.+?^${}()|[\]\\]/g, '\\$&');
            const pattern = new RegExp(`^${escaped.replaceAll('*', '.*')}$`);
            if (known.some((name) => pattern.test(name))) return pattern;
            throw new RangeError(`No ${flag} is called "${text}". Try: ${[...new Set(known)].join(', ')}.`);
        });
    return (name) => patterns.some((pattern) => pattern.test(name));
}

/** Lists the groups to run. A group is one case in one mode; its entries take turns. */
export function plan(suites, options) {
    const specs = suites.flatMap((suite) => suite.cases);
    const known = {
        suite: suites.map((suite) => suite.name),
        case: specs.map((spec) => spec.name),
        library: specs.flatMap((spec) => spec.contenders),
        variant: specs.flatMap(variantsOf),
        mode: specs.flatMap(modesOf),
    };
    const wants = {};
    for (const flag in known) wants[flag] = chooser(flag, options[flag], known[flag]);

    const groups = [];
    for (const suite of suites.filter(({ name }) => wants.suite(name))) {
        for (const spec of suite.cases.filter(({ name }) => wants.case(name))) {
            if (options.check && !spec.setup) continue;
            const entries = variantsOf(spec)
                .filter(wants.variant)
                .flatMap((variant) => spec.contenders.map((contender) => ({ contender, variant })))
                .filter(
                    ({ contender, variant }) => wants.library(contender) && !spec.skip?.(contender, variant),
                );
            if (entries.length === 0) continue;
            for (const mode of modesOf(spec).filter(wants.mode)) groups.push({ suite, spec, mode, entries });
        }
    }
    if (groups.length === 0) throw new RangeError('No case fits all of these options.');
    return groups;
}
