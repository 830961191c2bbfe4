import { Worker } from 'node:worker_threads';
import { cpuMs } from './cpu.cjs';

/** Time on top of a job's limit, for a new thread to load packages and for the loop guard to act first. */
const GRACE_MS = 2000;

/** Runs jobs in `worker.cjs`, and replaces the thread when a mutant hangs it or fills its memory. */
export class TestThread {
    #worker = null;

    async run(job, limitMs = Infinity) {
        const worker = (this.#worker ??= new Worker(new URL('worker.cjs', import.meta.url), {
            workerData: { sandbox: process.cwd() },
            resourceLimits: { maxOldGenerationSizeMb: 1500, maxYoungGenerationSizeMb: 128 },
        }));
        const deadline = cpuMs() + limitMs + GRACE_MS;
        let watch;
        const result = await new Promise((resolve) => {
            const giveUp = (message) => resolve({ outcome: 'hung', message, isSpoilt: true });
            watch = setInterval(() => cpuMs() > deadline && giveUp('Over the limit of CPU time'), 100);
            worker.removeAllListeners('error').on('error', (error) => giveUp(String(error?.stack)));
            worker.once('message', resolve).postMessage({ ...job, limitMs });
        });
        clearInterval(watch);
        if (result.isSpoilt) await this.dispose();
        return result;
    }

    async dispose() {
        await this.#worker?.terminate();
        this.#worker = null;
    }
}
