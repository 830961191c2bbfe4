import v8 from 'node:v8';
import vm from 'node:vm';

function repeat(frame, frames) {
    for (let i = 0; i < frames; i++) frame();
}

function inUse() {
    const heap = v8.getHeapStatistics();
    return heap.used_heap_size + heap.external_memory;
}

/** All bytes allocated during a run: the growth, plus what each collection in between freed. */
function allocatedBy(frame, frames) {
    const size = ({ heapStatistics }) => heapStatistics.usedHeapSize + heapStatistics.externalMemory;
    const profiler = new v8.GCProfiler();
    profiler.start();
    const before = inUse();
    repeat(frame, frames);
    const growth = inUse() - before;
    const { statistics } = profiler.stop();
    return statistics.reduce((sum, gc) => sum + size(gc.beforeGC) - size(gc.afterGC), growth);
}

/** Mean bytes allocated by a frame, on the heap and in array buffers. No clock is read meanwhile. */
export function allocatedPerFrame(frame, frames) {
    allocatedBy(frame, 0);
    const own = Math.min(allocatedBy(frame, 0), allocatedBy(frame, 0));
    return Math.max(0, allocatedBy(frame, frames) - own) / frames;
}

/** Bytes still reachable after full collections: the heap plus array buffers. */
export function retained() {
    v8.setFlagsFromString('--expose-gc');
    const collect = globalThis.gc ?? vm.runInNewContext('gc');
    for (let i = 0; i < 3; i++) collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
}
