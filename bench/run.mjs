import { readOptions, usage } from './harness/options.mjs';
import { findSuites, plan } from './harness/suites.mjs';
import { checkGroup, compareChecksums, runAlone, runGroup } from './harness/runner.mjs';
import { judge } from './harness/goals.mjs';
import { goalTable, groupTable, writeReport } from './harness/report.mjs';

// Some peers choose between a checked and a fast build by this.
process.env.NODE_ENV = 'production';

async function main() {
    const options = readOptions(process.argv.slice(2));
    if (options.help) return console.log(usage);

    const suites = await findSuites(options.from);
    const groups = plan(suites, options);
    if (options.list) {
        for (const { suite, spec, mode, entries } of groups) {
            const names = new Set(entries.map((entry) => entry.contender));
            console.log(`${suite.name} ${spec.name} ${mode}: ${[...names].join(', ')}`);
        }
        return;
    }
    if (options.alone && (groups.length !== 1 || groups[0].entries.length !== 1)) {
        throw new RangeError('--alone runs one thing: choose one --case, --library and --variant.');
    }

    const started = Date.now();
    const run = options.alone ? runAlone : options.check ? checkGroup : runGroup;
    const failures = [];
    for (const group of groups) {
        group.results = await run(group, options);
        const problems = [
            ...group.results.filter((r) => r.error).map((r) => `${r.contender} failed: ${r.error}`),
            ...compareChecksums(group.results),
        ];
        group.failed = problems.length > 0;
        failures.push(...problems.map((problem) => `${group.spec.name} (${group.mode}): ${problem}`));
        if (!options.check) console.log(groupTable(group));
        else if (!group.failed) console.log(`${group.spec.name}: ${group.results.length} runs agree`);
    }

    if (!options.check && !options.alone) {
        const goals = judge(suites, groups);
        console.log(goalTable(goals));
        const seconds = Math.round((Date.now() - started) / 1000);
        await writeReport({ groups, goals, failures, seconds, budget: options.budget }, options.out);
        console.log(`Took ${seconds} s. Wrote results.md, results.json and chart.svg to ${options.out}`);
    }
    for (const failure of failures) console.error(failure);
    if (failures.length > 0) process.exitCode = 1;
}

main().catch((error) => {
    const misuse = error instanceof RangeError || error.code?.startsWith?.('ERR_PARSE_ARGS');
    console.error(misuse ? `${error.message}\nSee node bench/run.mjs --help.` : error);
    process.exitCode = 2;
});
