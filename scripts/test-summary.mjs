// Prints 'N passed, N failed' from the files that `jest --json --outputFile` wrote.
import { existsSync, readFileSync } from 'node:fs';

let [passed, failed, skipped] = [0, 0, 0];
for (const file of process.argv.slice(2)) {
    if (!existsSync(file)) {
        console.log(`Jest did not write ${file}.`);
        failed++;
        process.exitCode = 1;
        continue;
    }
    const results = JSON.parse(readFileSync(file, 'utf8'));
    passed += results.numPassedTests;
    // A test file that cannot even load has no failed tests, and counts as one failure.
    failed += results.numFailedTests + results.numRuntimeErrorTestSuites;
    skipped += results.numPendingTests;
    if (!results.success) process.exitCode = 1;
}
if (skipped > 0) console.log(`${skipped} skipped`);
console.log(`${passed} passed, ${failed} failed`);
