import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

function tryToTake(file) {
    try {
        writeFileSync(file, String(process.pid), { flag: 'wx' });
        return true;
    } catch (error) {
        if (error.code !== 'EEXIST') throw error;
        return false;
    }
}

function holderHasDied(file) {
    try {
        const pid = Number(readFileSync(file, 'utf8'));
        // Signal 0 only asks whether the process exists. The file is empty for a moment while it is taken.
        if (pid > 0) process.kill(pid, 0);
        return pid === process.pid;
    } catch (error) {
        return error.code === 'ESRCH';
    }
}

/** Runs `action` in one process at a time: parallel test workers all ask for the build. */
export async function withLock(file, action) {
    mkdirSync(path.dirname(file), { recursive: true });
    const deadline = Date.now() + 300_000;
    while (!tryToTake(file)) {
        if (Date.now() > deadline)
            throw new Error(`Another build holds ${file}. If none is running, delete it.`);
        if (holderHasDied(file)) rmSync(file, { force: true });
        else await sleep(100);
    }
    try {
        await action();
    } finally {
        rmSync(file, { force: true });
    }
}
