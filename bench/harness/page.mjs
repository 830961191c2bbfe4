import { Session, answer } from './session.mjs';

const inUse = () => globalThis.performance.memory.usedJSHeapSize;

/** A page is not told of collections, so this takes the median over the frames in which the heap did not shrink. */
function typicalGrowth(frame, frames) {
    const growth = new Float64Array(frames);
    for (let i = 0; i < frames; i++) {
        const before = inUse();
        frame();
        growth[i] = inUse() - before;
    }
    const clean = growth.filter((bytes) => bytes >= 0).sort();
    return clean.length > 0 ? clean[clean.length >> 1] : NaN;
}

function allocatedPerFrame(frame, frames) {
    const own = typicalGrowth(() => {}, 100);
    return Math.max(0, typicalGrowth(frame, Math.max(frames, 3)) - own);
}

export function serve(spec) {
    const session = new Session(spec, { allocatedPerFrame });
    globalThis.callSession = (method, argument) =>
        globalThis.crossOriginIsolated
            ? answer(session, method, argument)
            : { error: 'The page is not cross-origin isolated, so its clock is too coarse.' };
}
