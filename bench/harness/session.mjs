/** The frames after which a checksum is taken. Slow libraries reach only the first few. */
const CHECKPOINTS = [1, 3, 9, 27, 81, 243];
/** Warming and timing each take this many frames whatever the budget, unless that takes over `PATIENCE_MS`. */
const MIN_FRAMES = 3;
const PATIENCE_MS = 1000;
const MAX_SLICE = 100_000;

const tooFew = (frames, ms) => frames < MIN_FRAMES && ms < PATIENCE_MS;
const idle = () => {};

/** Fills `stamps` with the clock before and after each frame, and returns how many frames ran. */
function clockFrames(frame, stamps, limit, ms) {
    let now = (stamps[0] = performance.now());
    const end = now + ms;
    let count = 0;
    do {
        frame();
        stamps[++count] = now = performance.now();
    } while (count < limit && now < end);
    return count;
}

const gaps = (stamps, count) => stamps.slice(1, count + 1).map((stamp, i) => stamp - stamps[i]);
const quantile = (sorted, q) => sorted[Math.ceil(sorted.length * q) - 1];

/**
 * One contender playing one case. It runs in a worker process or a page, and `probes` holds what differs
 * between the two. Arguments and results are plain data.
 */
export class Session {
    #stamps = new Float64Array(MAX_SLICE + 1);
    #slices = [];
    #checksums = {};
    #played = 0;
    #timedFrames = 0;
    #timedMs = 0;
    #workload;
    #probes;
    #spec;

    constructor(spec, probes) {
        this.#spec = spec;
        this.#probes = probes;
    }

    async measure({ contender, variant }) {
        const { checksum, ...rest } = await this.#spec.measure(contender, variant, this.#probes);
        return { ...rest, checksums: checksum === undefined ? {} : { end: checksum } };
    }

    async setup({ contender, variant }) {
        this.#workload = await this.#spec.setup(contender, variant);
        return { unavailable: this.#workload.unavailable };
    }

    /**
     * Plays for `ms`, and for up to three times as long if the case asks for more frames to settle. In Node a
     * full collection follows. Without one, the objects of a library that allocates nothing would stay in the
     * young generation for good, as they would in no game.
     */
    warm(ms) {
        this.#settle(ms);
        this.#probes.retained?.();
        this.#play(MAX_SLICE, ms / 4);
    }

    #settle(ms) {
        const start = performance.now();
        for (;;) {
            const spent = performance.now() - start;
            const settled = this.#played >= (this.#spec.warmFrames ?? 0) || spent >= ms * 3;
            if (spent >= ms && settled && !tooFew(this.#played, spent)) return;
            this.#play(MAX_SLICE, ms / 10);
        }
    }

    /** Times frames until the total reaches `ms`. A library whose frames overran sits out its next turns. */
    timeUntil(ms) {
        while (this.#timedMs < ms || tooFew(this.#timedFrames, this.#timedMs)) {
            const count = this.#play(MAX_SLICE, ms - this.#timedMs);
            this.#slices.push(gaps(this.#stamps, count));
            this.#timedFrames += count;
            this.#timedMs += this.#stamps[count] - this.#stamps[0];
        }
    }

    /** Measures allocation over about `ms` of further frames, and returns the result. */
    async finish(ms) {
        const times = new Float64Array(this.#timedFrames);
        let filled = 0;
        for (const slice of this.#slices) {
            times.set(slice, filled);
            filled += slice.length;
        }
        times.sort();

        const frames = Math.min(MAX_SLICE, Math.ceil(ms / (this.#timedMs / this.#timedFrames)));
        const allocated = this.#probes.allocatedPerFrame(this.#workload.frame, frames);
        const clock = this.#clockCost();
        const metrics = {
            median: quantile(times, 0.5) - clock,
            p99: quantile(times, 0.99) - clock,
            allocated,
            frames: times.length,
        };
        Object.assign(metrics, this.#workload.metrics?.(metrics));
        const result = { metrics, ...(await this.#close()) };
        if (this.#played < (this.#spec.warmFrames ?? 0)) {
            result.note = [result.note, 'too few frames to settle'].filter(Boolean).join('; ');
        }
        return result;
    }

    check(frames) {
        while (this.#played < frames) this.#play(frames - this.#played, Infinity);
        return this.#close();
    }

    async #close() {
        await this.#workload.close?.();
        return { checksums: this.#checksums, note: this.#workload.note };
    }

    #play(limit, ms) {
        const checkpoint = CHECKPOINTS.find((frame) => frame > this.#played) ?? Infinity;
        const most = Math.min(limit, checkpoint - this.#played);
        const count = clockFrames(this.#workload.frame, this.#stamps, most, ms);
        this.#played += count;
        if (this.#played === checkpoint) this.#checksums[`frame ${checkpoint}`] = this.#workload.checksum();
        return count;
    }

    /** The cost of reading the clock, which is a few percent of the shortest frames. */
    #clockCost() {
        const count = clockFrames(idle, this.#stamps, MAX_SLICE, 10);
        return quantile(gaps(this.#stamps, count).sort(), 0.5);
    }
}

/** Calls a session's method, and turns a failure into data. */
export async function answer(session, method, argument) {
    try {
        return (await session[method](argument)) ?? {};
    } catch (error) {
        if (error instanceof EvalError) return { unavailable: 'cannot run: it generates code from strings' };
        return { error: error?.stack ?? String(error) };
    }
}
