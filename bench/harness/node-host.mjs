import { fork } from 'node:child_process';

// Sweeping array buffers inside the pause lets the allocation probe see what was freed.
const COMMON = ['--expose-gc', '--no-concurrent-array-buffer-sweeping', '--max-old-space-size=4096'];
const FLAGS = {
    jit: COMMON,
    jitless: [...COMMON, '--jitless', '--no-expose-wasm', '--disallow-code-generation-from-strings'],
};

/** Gives each session of a group a Node process of its own. */
export function nodeHost({ suite, spec, mode }) {
    return {
        open() {
            const child = fork(new URL('./worker.mjs', import.meta.url), [suite.file, spec.name], {
                execArgv: FLAGS[mode],
                stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
            });
            const ended = new Promise((resolve) => {
                child.on('error', (error) => resolve({ error: error.message }));
                child.on('exit', (code, signal) =>
                    resolve({ error: `its process ended (${signal ?? code})` }),
                );
            });
            return {
                call(method, argument) {
                    child.send([method, argument]);
                    return Promise.race([ended, new Promise((resolve) => child.once('message', resolve))]);
                },
                async close() {
                    child.kill();
                    await ended;
                },
            };
        },
        close() {},
    };
}
