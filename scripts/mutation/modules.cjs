// Loads the project's TypeScript as Jest does, but compiles each file once, however often it is evaluated.
const { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const { Script } = require('node:vm');
const { ROOT } = require('../lib/entries.cjs');
const transform = require('../jest/transform.cjs');
const { guardLoops } = require('./loop-guard.cjs');

const CACHE = path.join(ROOT, '.cache/mutation/compiled');
mkdirSync(CACHE, { recursive: true });

function memoized(compute) {
    const known = new Map();
    return (...args) => {
        const key = args.join('\n');
        if (!known.has(key)) known.set(key, compute(...args));
        return known.get(key);
    };
}

function transpiled(source, file) {
    const cached = path.join(CACHE, transform.getCacheKey(source, file, {}));
    if (!existsSync(cached)) {
        writeFileSync(`${cached}.${process.pid}`, transform.process(source, file).code);
        renameSync(`${cached}.${process.pid}`, cached);
    }
    return readFileSync(cached, 'utf8');
}

/** Stryker's switches and counters are calls that slow a hot loop many times over. These do the same inline. */
function inlineSwitches(code) {
    return code
        .replace(/stryMutAct_9fa48\("(\d+)"\)/g, '(__mutant === $1)')
        .replace(/stryCov_9fa48\(("[\d", ]+)\)/g, (_call, ids) => {
            const marks = ids.match(/\d+/g).map((id) => `__reached[${id}] = 1`);
            return `(${marks.join(', ')})`;
        });
}

/** The script of `file`, with the text that it has under `root`. */
const scriptOf = memoized((file, root) => {
    const source = readFileSync(path.join(root, path.relative(ROOT, file)), 'utf8');
    let code = transpiled(source, file);
    if (root !== ROOT) code = guardLoops(inlineSwitches(code));
    const parameters = 'exports, require, module, __filename, __dirname, __mutant, __reached, __guard';
    return new Script(`(function (${parameters}) {${code}\n})`, { filename: file });
});

/** The project's file that `request` names, or null for a package. */
const resolve = memoized((folder, request) => {
    const own = /^creator-ecs($|\/.*)/.exec(request);
    if (!own && !request.startsWith('.')) return null;
    const base = own ? path.join(ROOT, 'src', own[1]) : path.resolve(folder, request);
    return [`${base}.ts`, `${base}.tsx`, path.join(base, 'index.ts')].find(existsSync) ?? null;
});

/** One evaluation of the project's modules. Packages are Node's, and stay loaded. */
class Modules {
    #loaded = new Map();

    /**
     * @param rootOf Gives the folder that a file's text comes from: the project, or Stryker's copy.
     * @param mutant The number of the mutant to switch on, or -1.
     * @param reached Gets a 1 at the number of each mutant whose place is reached.
     * @param guard The `LoopGuard` of the instrumented files.
     */
    constructor(rootOf, mutant, reached, guard) {
        Object.assign(this, { rootOf, mutant, reached, guard });
    }

    load(file) {
        if (!this.#loaded.has(file)) {
            const module = { exports: {} };
            const folder = path.dirname(file);
            const require = (request) => this.require(folder, request);
            this.#loaded.set(file, module);
            const evaluate = scriptOf(file, this.rootOf(file)).runInThisContext();
            evaluate(module.exports, require, module, file, folder, this.mutant, this.reached, this.guard);
        }
        return this.#loaded.get(file).exports;
    }

    require(folder, request) {
        const file = resolve(folder, request);
        return file ? this.load(file) : packageOf(folder, request);
    }

    /** What `jest.isolateModules` does. */
    isolate(action) {
        const outer = this.#loaded;
        this.#loaded = new Map();
        try {
            action();
        } finally {
            this.#loaded = outer;
        }
    }
}

const packageOf = memoized((folder, request) => createRequire(folder + path.sep)(request));

module.exports = { Modules, scriptOf };
