// The part of Jest's globals that the tests use, around Jest's own `expect`, mocks and tables.
const path = require('node:path');
const { expect } = require('expect');
const { bind: withTable } = require('jest-each');
const { ModuleMocker } = require('jest-mock');

const mocker = new ModuleMocker(globalThis);

/** Evaluates a test file, and returns its tests as `{ name, run }`. */
function collectTests(modules, file) {
    const tests = [];
    let blocks = [{ name: '', once: [], before: [], after: [] }];

    function describe(name, body) {
        const outer = blocks;
        blocks = [...outer, { name, once: [], before: [], after: [] }];
        body();
        blocks = outer;
    }

    function test(name, body) {
        const around = blocks;
        async function run() {
            try {
                for (const hook of around.flatMap((block) => block.once.splice(0))) await hook();
                for (const hook of around.flatMap((block) => block.before)) await hook();
                await body();
            } finally {
                for (const hook of around.toReversed().flatMap((block) => block.after)) await hook();
            }
        }
        tests.push({ name: [...around.map((block) => block.name), name].join(' ').trim(), run });
    }

    describe.each = withTable(describe, false);
    test.each = withTable(test, false);
    // A test of a known fault says nothing about a mutant.
    test.failing = () => {};

    Object.assign(globalThis, {
        describe,
        test,
        it: test,
        expect,
        beforeAll: (hook) => blocks.at(-1).once.push(hook),
        // The file's modules are thrown away after each job, and its mocks restored.
        afterAll: () => {},
        beforeEach: (hook) => blocks.at(-1).before.push(hook),
        afterEach: (hook) => blocks.at(-1).after.push(hook),
        jest: {
            fn: mocker.fn.bind(mocker),
            spyOn: mocker.spyOn.bind(mocker),
            restoreAllMocks: restoreMocks,
            isolateModules: (action) => modules.isolate(action),
            requireActual: (request) => modules.require(path.dirname(file), request),
        },
    });
    modules.load(file);
    return tests;
}

function restoreMocks() {
    mocker.restoreAllMocks();
}

module.exports = { collectTests, restoreMocks };
