import { readFileSync } from 'node:fs';
import path from 'node:path';
import { builtPackage } from '../support/built-package';
import { node, temporaryFolder, writeFiles } from '../support/commands';
import { CHROMIUM, describeWith } from '../support/programs';
import { bench, benchFile, readResults } from './helpers';

const SUITE = `
    const constant = (value) => (of) => of('count', 'plain <b>').frames && value;
    export default {
        title: 'Counting',
        description: 'Counts frames.',
        cases: [
            {
                name: 'count',
                modes: ['jit', 'jitless'],
                contenders: ['plain <b>', 'generating', 'off by one', 'throwing', 'exiting'],
                setup(contender) {
                    let count = contender === 'off by one' ? 1 : 0;
                    if (contender === 'generating') new Function('');
                    if (contender === 'throwing') throw new Error('broken adapter');
                    if (contender === 'exiting') process.exit(7);
                    return { frame: () => count++, checksum: () => count };
                },
            },
        ],
        goals: [
            { label: 'high enough', atLeast: 2, value: constant(3) },
            { label: 'too low', atLeast: 2, value: constant(1) },
            { label: 'too high', atMost: 2, value: constant(3) },
            { label: 'not a number', atMost: 2, value: constant(NaN) },
            { label: 'absent', atMost: 2, value: (of) => of('count', 'nobody').median },
        ],
    };`;

describe('a run', () => {
    const from = temporaryFolder();
    const out = temporaryFolder();
    beforeAll(() => writeFiles(from, { 'counting/index.mjs': SUITE }));
    const run = (...args: string[]) => bench('--from', from, '--out', out, '-b', '2', '-r', '2', ...args);
    const verdicts = () => readResults(out).goals.map((goal) => goal.verdict);

    test('finds a suite in a folder, judges its goals and writes the report', () => {
        expect(run('-l', 'plain*,generating').status).toBe(0);
        expect(verdicts()).toEqual(['met', 'missed', 'missed', 'missed', 'not run']);
        expect(readResults(out).results.map((r) => [r.mode, r.contender, r.unavailable ?? 'ran'])).toEqual([
            ['jit', 'plain <b>', 'ran'],
            ['jit', 'generating', 'ran'],
            ['jitless', 'plain <b>', 'ran'],
            ['jitless', 'generating', 'cannot run: it generates code from strings'],
        ]);
        expect(readFileSync(path.join(out, 'results.md'), 'utf8')).toMatch(/too low .*MISSED/);
        expect(readFileSync(path.join(out, 'chart.svg'), 'utf8')).toContain('plain &#60;b&#62;');
    });

    test.each([
        ['off by one', 'checksums differ at frame 1'],
        ['throwing', 'broken adapter'],
        ['exiting', 'its process ended (7)'],
    ])('fails, and meets no goal, with a contender that is %s', (contender, message) => {
        const { status, stderr } = run('-m', 'jit', '-l', `plain*,${contender}`);
        expect(status).toBe(1);
        expect(stderr).toContain(message);
        expect(new Set(verdicts())).toEqual(new Set(['not run']));
    });

    test.each([
        [['-l', 'plain*,nobody'], 'No library is called "nobody"'],
        [['-b', 'soon'], '--budget takes a whole number'],
        [['--alone'], '--alone runs one thing'],
        [['--fast'], '--fast'],
    ])('refuses %j', (args, message) => {
        expect(run(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    });
});

test('the allocation probe counts objects and buffers across collections, and nothing of its own', () => {
    const script = `
        import { allocatedPerFrame } from ${benchFile('harness/node-probes.mjs')};
        const frames = [
            () => {},
            () => (globalThis.kept = new Array(1000).fill(0)),
            () => (globalThis.kept = new ArrayBuffer(100000)),
        ];
        console.log(JSON.stringify(frames.map((frame) => allocatedPerFrame(frame, 10000))));`;
    const flags = ['--no-concurrent-array-buffer-sweeping', '--input-type=module'];
    const [none, array, buffer] = JSON.parse(node([...flags, '-e', script]));
    expect(none).toBeLessThan(8);
    expect(array / 8000).toBeCloseTo(1, 1);
    expect(buffer / 100_000).toBeCloseTo(1, 1);
});

describeWith(CHROMIUM, 'in Chromium', () => {
    const out = temporaryFolder();

    test('bullet hell reaches the checksums that it reaches in Node', () => {
        builtPackage();
        const args = [
            '-c',
            'bullet_hell',
            '-l',
            'creator-ecs',
            '-m',
            'jit,chromium',
            '-b',
            '1',
            '--out',
            out,
        ];
        expect(bench(...args)).toMatchObject({ status: 0, stderr: '' });
        const [inNode, inPage] = readResults(out).results;
        expect(inPage.engine).toMatch(/^Chromium/);
        expect(inPage.checksums['frame 1']).toEqual(expect.any(Number));
        expect(inPage.checksums['frame 1']).toBe(inNode.checksums['frame 1']);
    });
});
