import { LIFE, SCALAR, TAG, VECTOR, digest, numbered } from './types.mjs';

export const SCENERY = numbered('Scenery', 33);
export const KINDS = numbered('Kind', 24);
export const TAGS = numbered('Tag', 4);

const RATE = 500;
const MIN_LIFE = 10;
const MAX_LIFE = 30;
/** The script repeats after this many frames. */
const PERIOD = 64;
const LENGTH = PERIOD * RATE;
/** Handles are kept in a ring that outlasts the longest life. */
const RING = 32 * RATE;
export const CAPACITY = 16_384;

/** A seeded xorshift generator: `random(n)` is an integer below n. */
export function seeded(seed) {
    let state = seed;
    return (below) => {
        state ^= state << 13;
        state ^= state >>> 17;
        state ^= state << 5;
        return (state >>> 2) % below;
    };
}

/** Where the spawns of `age` frames before `frame` start in the script. */
const rowOf = (frame, age) => ((frame - age + PERIOD) % PERIOD) * RATE;

/**
 * Every spawn and toggle is fixed in advance. A bullet is toggled at most once a frame and never in the
 * frame of its birth or death, so immediate and batched notifications give the same result.
 */
function writeScript() {
    const random = seeded(0x2f6e2b1);
    const column = (make) => Int32Array.from({ length: LENGTH }, (_, i) => make(i));
    const first = column(() => random(KINDS.length));
    const life = column(() => MIN_LIFE + random(MAX_LIFE - MIN_LIFE + 1));
    const taken = new Set();
    return {
        x: column(() => random(1024)),
        y: column(() => random(1024)),
        vx: column(() => random(17) - 8),
        vy: column(() => random(17) - 8),
        life,
        first,
        second: column((i) => (random(2) ? -1 : (first[i] + 1 + random(KINDS.length - 1)) % KINDS.length)),
        tag: column(() => random(TAGS.length)),
        target: column((i) => {
            if (i % RATE === 0) taken.clear();
            for (;;) {
                const age = 1 + random(MAX_LIFE);
                const bullet = rowOf(Math.floor(i / RATE), age) + random(RATE);
                if (age >= life[bullet] - 1 || taken.has(bullet)) continue;
                taken.add(bullet);
                return bullet % RING;
            }
        }),
    };
}

/**
 * Builds the game on a kit, with 10,000 bullets already in flight, and returns the workload.
 *
 * A frame is `input()`, which spawns 500 bullets and toggles 500 tags, then the kit's 30 systems:
 * - move: adds Velocity to Position;
 * - one for each of 24 kinds: adds Position.x to the kind's value, modulo 2^16;
 * - age: counts Life.frames down, and at 0 destroys the bullet and counts it in `tally.expired`;
 * - one for each of 4 tags: adds 1 to Life.marks of a bullet that gains the tag, and counts in `tally.exits`
 *   each that loses it or dies with it.
 */
export async function bulletHell(kit) {
    // The busy types are neither the first registered nor the first used.
    for (const name of SCENERY) await kit.define(name, SCALAR, CAPACITY);
    await kit.define('Position', VECTOR, CAPACITY);
    await kit.define('Velocity', VECTOR, CAPACITY);
    await kit.define('Life', LIFE, CAPACITY);
    for (const name of KINDS) await kit.define(name, SCALAR, CAPACITY);
    for (const name of TAGS) await kit.define(name, TAG, CAPACITY);
    for (const name of SCENERY) kit.write(kit.spawner([name])(), name, 'value', 1);

    const tally = { expired: 0, exits: 0 };
    const { spawn, toggle } = await kit.bulletHell(tally);
    const { x, y, vx, vy, life, first, second, tag, target } = writeScript();
    const bullets = new Array(RING).fill(null);
    let played = 0;

    function forEachInFlight(visit) {
        for (let age = MAX_LIFE; age > 0; age--) {
            const row = rowOf(played, age);
            for (let i = row; i < row + RATE; i++) if (life[i] > age) visit(i, life[i] - age);
        }
    }

    forEachInFlight((i, left) => {
        bullets[i % RING] = spawn(x[i], y[i], vx[i], vy[i], left, first[i], second[i]);
    });

    function input() {
        const start = (played++ % PERIOD) * RATE;
        const end = start + RATE;
        for (let i = start, at = start % RING; i < end; i++) {
            bullets[at++] = spawn(x[i], y[i], vx[i], vy[i], life[i], first[i], second[i]);
        }
        for (let i = start; i < end; i++) toggle(bullets[target[i]], tag[i]);
    }

    function checksum() {
        const values = [tally.expired, tally.exits];
        forEachInFlight((i) => {
            const read = (name, field) => values.push(kit.read(bullets[i % RING], name, field));
            for (const field of VECTOR) read('Position', field);
            for (const field of LIFE) read('Life', field);
            read(KINDS[first[i]], 'value');
            if (second[i] >= 0) read(KINDS[second[i]], 'value');
        });
        return digest(values);
    }

    const runSystems = kit.frame;
    return {
        input,
        tally,
        frame() {
            input();
            runSystems();
        },
        checksum,
        close: kit.close,
        note: kit.notes?.bulletHell,
    };
}
