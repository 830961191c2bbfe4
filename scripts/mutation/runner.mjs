// A test runner for Stryker. Jest takes longer to start a test file than most mutants take to die.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { relative, ROOT } from '../lib/entries.cjs';
import { planBatches } from './plan.mjs';
import { TestThread } from './thread.mjs';

/** In Stryker's copy of the project, because only one of its processes makes the first run. */
const COSTS = 'test-costs.json';
/** Stryker's `TestStatus`. */
const [SUCCESS, FAILED] = [0, 1];

const limitOf = (batch) => 250 + 5 * batch.ms;

class WarmRunner {
    static inject = ['options'];
    #thread = new TestThread();
    #costs = null;
    /** When each test file last killed a mutant. */
    #lastKills = new Map();
    /** The selections of tests that are known to pass without a mutant. */
    #sound = new Set();

    constructor({ warm }) {
        this.options = warm;
    }

    capabilities() {
        return { reloadEnvironment: true };
    }

    async dryRun() {
        const pattern = new RegExp(this.options.tests);
        const files = readdirSync(path.join(ROOT, 'tests'), { recursive: true })
            .map((name) => relative(path.join(ROOT, 'tests', name)))
            .filter((file) => file.endsWith('.test.ts') && pattern.test(file));
        const hits = (ids) => Object.fromEntries(ids.map((id) => [id, 1]));
        const mutantCoverage = { static: {}, perTest: {} };
        const tests = [];
        const costs = [];
        for (const file of files) {
            const found = await this.#thread.run({ file });
            if (!found.tests) return { status: 'error', errorMessage: `${file}: ${found.message}` };
            found.tests.forEach(({ name, failure, ms, reached }, index) => {
                const id = String(costs.push({ file, index, ms, loadMs: found.loadMs }) - 1);
                const status = failure === null ? SUCCESS : FAILED;
                tests.push({
                    id,
                    name: `${file}: ${name}`,
                    status,
                    failureMessage: failure,
                    timeSpentMs: ms,
                });
                // A mutant is on while its file loads, so none has to be "static" and face every test.
                mutantCoverage.perTest[id] = hits([...found.reachedOnLoad, ...reached]);
            });
        }
        writeFileSync(COSTS, JSON.stringify(costs));
        return { status: 'complete', tests, mutantCoverage };
    }

    async mutantRun({ activeMutant: mutant, testFilter }) {
        this.#costs ??= JSON.parse(readFileSync(COSTS, 'utf8')).map((test, id) => ({ ...test, id }));
        const covering = testFilter.map((id) => this.#costs[id]);
        const folder = relative(path.resolve(ROOT, mutant.fileName)).split('/')[1];
        const batches = planBatches(covering, `tests/${folder}/`, this.options.allowanceMs, this.#lastKills);
        let nrOfTests = 0;
        for (const batch of batches) {
            const job = { file: batch.file, indices: batch.tests.map((test) => test.index) };
            const result = await this.#thread.run({ ...job, mutant }, limitOf(batch));
            nrOfTests += batch.tests.length;
            if (result.outcome === 'passed') continue;

            job.indices = job.indices.filter((index) => index <= (result.index ?? Infinity));
            const errorMessage = await this.#failureWithoutMutant(job, limitOf(batch));
            if (errorMessage) return { status: 'error', errorMessage };
            if (result.outcome === 'hung') return { status: 'timeout', reason: result.message };
            this.#lastKills.set(batch.file, Date.now());
            const killer = batch.tests.find((test) => test.index === result.index);
            return {
                status: 'killed',
                killedBy: [`${killer.id}`],
                failureMessage: result.message,
                nrOfTests,
            };
        }
        return { status: 'survived', nrOfTests };
    }

    dispose() {
        return this.#thread.dispose();
    }

    /** A test that needs one that was left out would otherwise seem to kill every mutant. */
    async #failureWithoutMutant(job, limitMs) {
        const key = JSON.stringify(job);
        if (this.#sound.has(key)) return null;
        const { outcome, message } = await this.#thread.run(job, limitMs);
        if (outcome !== 'passed') return `${job.file} fails without the mutant too: ${message}`;
        this.#sound.add(key);
        return null;
    }
}

export const strykerPlugins = [{ kind: 'TestRunner', name: 'warm', injectableClass: WarmRunner }];
