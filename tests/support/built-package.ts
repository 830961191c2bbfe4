import { readFileSync } from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import { node, ROOT } from './commands';

/** An entry point as dist/entries.json describes it. Paths start at the package's root. */
export interface BuiltEntry {
    /** 'creator-ecs' or 'creator-ecs/save'. */
    specifier: string;
    /** '' or 'save'. */
    feature: string;
    /** False for those that run only in Node. */
    client: boolean;
    exports: string[];
    types: string;
    /** The entry's own file, then all that it imports. */
    cjs: string[];
    esm: string[];
}

let entries: BuiltEntry[] | undefined;

/** Builds dist/ if it is stale, and returns its entry points, the main one first. Safe in parallel workers. */
export function builtPackage(): BuiltEntry[] {
    if (!entries) {
        node(['scripts/build.mjs']);
        entries = JSON.parse(readFileSync(path.join(ROOT, 'dist/entries.json'), 'utf8'));
    }
    return entries;
}

const MISSING_ON_SOME_PLATFORMS = [
    'Proxy',
    'BigInt',
    'BigInt64Array',
    'BigUint64Array',
    'WeakRef',
    'FinalizationRegistry',
    'SharedArrayBuffer',
    'WebAssembly',
    'console',
];

/** A realm like the poorest mini-game platform: no host objects, no code generation, no late built-ins. */
export function bareRealm(): vm.Context {
    // A plain global object is many times faster to read. Node has offered one since 20.18.
    const global = vm.constants?.DONT_CONTEXTIFY ?? {};
    const realm = vm.createContext(global, { codeGeneration: { strings: false, wasm: false } });
    vm.runInContext(MISSING_ON_SOME_PLATFORMS.map((name) => `delete this.${name};`).join(''), realm);
    return realm;
}

/** A `require` for the built client entry points that runs them inside `realm`, with a registry of their own. */
export function requireIn(realm: vm.Context): (specifier: string) => any {
    const loaded = new Map<string, object>();
    function load(file: string) {
        if (!loaded.has(file)) {
            const exports = vm.runInContext('({})', realm);
            loaded.set(file, exports);
            vm.compileFunction(readFileSync(file, 'utf8'), ['exports', 'require'], {
                filename: file,
                parsingContext: realm,
            })(exports, (name: string) => load(path.resolve(path.dirname(file), name)));
        }
        return loaded.get(file);
    }
    return (specifier) => {
        const entry = builtPackage().find((e) => e.specifier === specifier && e.client);
        if (!entry) throw new Error(`${specifier} is not a client entry point.`);
        return load(path.join(ROOT, entry.cjs[0]));
    };
}
