import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { ROOT, temporaryFolder, writeFiles } from '../support/commands';

const TINY = { model: ['--steps', '80'], survivors: ['--seconds', '1', '--horde', '20'] };
/** So short a run is all warm-up. */
const LENIENT = ['--max-growth', '3000'];

const folder = temporaryFolder();

function soak(command: string, args: string[], preload = '') {
    writeFiles(folder, { 'preload.cjs': preload });
    const program = ['scripts/run.mjs', `tests/soak/${command}.ts`, ...args];
    return spawnSync(process.execPath, ['--require', path.join(folder, 'preload.cjs'), ...program], {
        cwd: ROOT,
        encoding: 'utf8',
    });
}

/** Code that runs `action` before each sample of memory. */
const beforeSamples = (action: string) => `
    const kept = [];
    const { memoryUsage } = process;
    process.memoryUsage = () => { ${action}; return memoryUsage(); };`;

test('the model run plays as many steps as it is asked to', () => {
    const { status, stdout, stderr } = soak('model', ['--steps', '403', ...LENIENT]);
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/^403 steps and [\d,]+ callbacks agreed/m);
});

test('a model run that throws says how to repeat it', () => {
    const preload = beforeSamples('throw new Error("Broken")');
    const { status, stderr } = soak('model', [...TINY.model, '--seed', '7'], preload);
    expect(status).toBe(1);
    expect(stderr).toContain('Error: Broken');
    expect(stderr).toContain('npm run soak:model -- --seed 7 --steps 80');
});

test('the survivors run plays its ticks and loads its last save', () => {
    const { status, stdout, stderr } = soak('survivors', [...TINY.survivors, ...LENIENT]);
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/counts 60 steps.*has the same checksum/s);
});

test.each([
    ['the heap', 'new Array(100_000).fill(0.5)'],
    ['array buffers', 'new ArrayBuffer(800_000)'],
])('a leak in %s fails the run', (_where, garbage) => {
    const preload = beforeSamples(`kept.push(${garbage})`);
    const { status, stderr } = soak('survivors', [...TINY.survivors, ...LENIENT], preload);
    expect(status).toBe(1);
    expect(stderr).toContain('memory is not flat');
});

test.each([
    ['model', '--steps=1e6', '--steps takes a whole number from 80'],
    ['survivors', '--seconds=0', '--seconds takes a whole number from 1'],
    ['survivors', '--hoard=5', "Unknown option '--hoard'"],
])('soak:%s refuses %s', (command, flag, problem) => {
    const { status, stdout, stderr } = soak(command, [flag]);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain(problem);
    expect(stderr).toContain(`Usage: npm run soak:${command}`);
});
