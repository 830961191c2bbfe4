import { Worker } from 'node:worker_threads';
import { cpuMs } from './cpu.cjs';

/** What a new thread may need on top of a job's limit, to load a test file's packages and modules. */
const COLD_START_MS = 2500;

/** Runs jobs in `worker.cjs`, and replaces the thread when a mutant hangs it or fills its memory. */
export class TestThread {
    #worker = null;
    #warmFiles = new Set();

    async run(job, limitMs = Infinity) {
        const worker = (this.#worker ??= new Worker(new URL('worker.cjs', import.meta.url), {
            workerData: { sandbox: process.cwd() },
            resourceLimits: { maxOldGenerationSizeMb: 1500, maxYoungGenerationSizeMb: 128 },
        }));
        const deadline = cpuMs() + limitMs + (this.#warmFiles.has(job.file) ? 0 : COLD_START_MS);
        this.#warmFiles.add(job.file);
        let watch;
        const result = await new Promise((resolve) => {
            const giveUp = (message) => resolve({ outcome: 'hung', message, isSpoilt: true });
            watch = setInterval(() => cpuMs() > deadline && giveUp('Over the limit of CPU time'), 100);
            worker.removeAllListeners('error').on('error', (error) => giveUp(String(error?.stack)));
            worker.once('message', resolve).postMessage(job);
        });
        clearInterval(watch);
        if (result.isSpoilt) await this.dispose();
        return result;
    }

    async dispose() {
        await this.#worker?.terminate();
        this.#worker = null;
        this.#warmFiles.clear();
    }
}
