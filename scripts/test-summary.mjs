// Prints 'N passed, N failed' from the file that `jest --json --outputFile` wrote.
import { existsSync, readFileSync } from 'node:fs';

const file = process.argv[2];
if (!existsSync(file)) {
    console.log('Jest wrote no results.\n0 passed, 1 failed');
    process.exit(1);
}
const results = JSON.parse(readFileSync(file, 'utf8'));
// A test file that cannot even load has no failed tests, and counts as one failure.
const failed = results.numFailedTests + results.numRuntimeErrorTestSuites;
if (results.numPendingTests > 0) console.log(`${results.numPendingTests} skipped`);
console.log(`${results.numPassedTests} passed, ${failed} failed`);
process.exitCode = results.success ? 0 : 1;
