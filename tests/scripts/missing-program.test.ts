import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { ROOT, temporaryFolder, writeFiles } from '../support/commands';

const folder = temporaryFolder();

/** Runs one test that needs Redis where there is none, then the summary that ends .ci/run. */
function runWithoutRedis(CI: string) {
    writeFiles(folder, {
        'needs-redis.test.ts': `
            import { describeWith, REDIS } from ${JSON.stringify(path.join(ROOT, 'tests/support/programs'))};
            test('needs nothing', () => {});
            describeWith(REDIS, 'a cluster', () => test('needs Redis', () => {}));`,
    });
    const env = { ...process.env, CI, REDIS_SERVER_PATH: path.join(folder, 'absent') };
    const start = (...args: string[]) =>
        spawnSync(process.execPath, args, { cwd: ROOT, env, encoding: 'utf8' });
    const results = path.join(folder, `results-${CI}.json`);
    const { stderr } = start(
        'node_modules/jest/bin/jest.js',
        `--roots=${folder}`,
        '--json',
        `--outputFile=${results}`,
    );
    const { stdout, status } = start('scripts/test-summary.mjs', results);
    return { stderr, stdout, status };
}

const advice = expect.stringContaining('apt install redis-server');

test('tests whose program is missing say how to install it, and skip', () => {
    expect(runWithoutRedis('')).toEqual({
        stderr: advice,
        stdout: '1 skipped\n1 passed, 0 failed\n',
        status: 0,
    });
});

test('with CI=true they fail', () => {
    expect(runWithoutRedis('true')).toEqual({ stderr: advice, stdout: '1 passed, 1 failed\n', status: 1 });
});
