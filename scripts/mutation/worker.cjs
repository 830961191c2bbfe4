// The thread that runs tests. Each job evaluates one test file, and the library under it, anew.
const { existsSync } = require('node:fs');
const path = require('node:path');
const { parentPort, workerData } = require('node:worker_threads');
const { ROOT } = require('../lib/entries.cjs');
const { cpuMs } = require('./cpu.cjs');
const { LoopGuard } = require('./loop-guard.cjs');
const { Modules, scriptOf } = require('./modules.cjs');
const { collectTests, restoreMocks } = require('./suite.cjs');

const { sandbox } = workerData;
const reached = new Uint8Array(1 << 17);

// That a property fails is enough: shrinking its example would only take time.
require('fast-check').configureGlobal({ endOnFailure: true });

/** Takes the mutants that were reached since the last call. */
function takeReached() {
    const ids = [];
    for (let id = reached.indexOf(1); id >= 0; id = reached.indexOf(1, id + 1)) ids.push(id);
    reached.fill(0);
    return ids;
}

/** Runs every test of a file without a mutant, and tells what each costs and reaches. */
async function survey({ file }) {
    function rootOf(each) {
        // Compiling the plain text now keeps that out of the time limit of a later job.
        scriptOf(each, ROOT);
        return existsSync(path.join(sandbox, path.relative(ROOT, each))) ? sandbox : ROOT;
    }
    const guard = new LoopGuard(Infinity);
    const collect = () => collectTests(new Modules(rootOf, -1, reached, guard), path.join(ROOT, file));
    collect();
    const [found, loadMs] = await timed(collect);
    const reachedOnLoad = takeReached();
    const tests = [];
    for (const { name, run } of found) {
        const [failure, ms] = await timed(() => run().then(() => null, messageOf));
        tests.push({ name, failure, ms, reached: takeReached() });
    }
    return { loadMs, reachedOnLoad, tests };
}

/** Runs the tests with these indices up to the first that fails. Only the mutant's file is instrumented. */
async function trial({ file, indices, mutant, limitMs }) {
    const rootOf = (each) => (mutant && each === path.resolve(ROOT, mutant.fileName) ? sandbox : ROOT);
    const guard = new LoopGuard(limitMs);
    let index = indices[0];
    try {
        const modules = new Modules(rootOf, mutant ? Number(mutant.id) : -1, reached, guard);
        const tests = collectTests(modules, path.join(ROOT, file));
        // Loading may have had to compile packages, which is not the mutant's doing.
        guard.restart();
        for (index of indices) await tests[index].run();
        return { outcome: 'passed' };
    } catch (error) {
        return { outcome: guard.isTripped ? 'hung' : 'failed', index, message: messageOf(error) };
    }
}

async function timed(action) {
    const start = cpuMs();
    return [await action(), cpuMs() - start];
}

function messageOf(error) {
    return String(error?.message ?? error).slice(0, 500);
}

/** Changes when a mutant lets a test's data into a built-in prototype, which would outlast the job. */
const builtIns = () =>
    [Object, Array, Function].map((Class) => Reflect.ownKeys(Class.prototype).length).join();
const pristine = builtIns();

parentPort.on('message', async (job) => {
    const result = await (job.indices ? trial(job) : survey(job));
    restoreMocks();
    parentPort.postMessage({ ...result, isSpoilt: builtIns() !== pristine });
});
