/** Quick tests of one file run together, up to this many milliseconds of them. */
const BATCH_MS = 50;

/**
 * Chooses which of the tests that reach a mutant run, and in what order, as `{ file, tests, ms }`.
 * Every file gets a share of the allowance, and those in `ownFolder` get a larger one.
 * @param lastKills When each file last killed a mutant: neighbours tend to die by the same tests.
 */
export function planBatches(tests, ownFolder, allowanceMs, lastKills) {
    const share = ({ file, msBefore, ms }) => (msBefore + ms / 4) * (file.startsWith(ownFolder) ? 1 : 4);
    const chosen = [];
    let left = allowanceMs;
    for (const batch of batchesOf(tests).sort((a, b) => share(a) - share(b))) {
        if (batch.ms > left && chosen.length > 0) continue;
        batch.tests.sort((a, b) => a.index - b.index);
        chosen.push(batch);
        left -= batch.ms;
    }
    const promise = ({ file, msBefore, ms }) => (msBefore + ms < 2 * BATCH_MS && lastKills.get(file)) || 0;
    return chosen.sort((a, b) => promise(b) - promise(a));
}

/** Cuts each file's tests into batches, the quickest first. */
function batchesOf(tests) {
    const batches = [];
    const latest = new Map();
    for (const test of tests.toSorted((a, b) => a.ms - b.ms)) {
        let batch = latest.get(test.file);
        if (!batch || batch.ms + test.ms > BATCH_MS) {
            const msBefore = batch ? batch.msBefore + batch.ms : 0;
            batch = { file: test.file, tests: [], ms: test.loadMs, msBefore };
            batches.push(batch);
            latest.set(test.file, batch);
        }
        batch.tests.push(test);
        batch.ms += test.ms;
    }
    return batches;
}
