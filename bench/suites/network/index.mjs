import { fasterThan } from '../../harness/goals.mjs';
import { colyseus, ours } from './encoders.mjs';
import { serve } from './load.mjs';

const [CLASSES, PACKED, COLYSEUS] = ['creator-ecs', 'creator-ecs (packed)', '@colyseus/schema'];
const MARKED = 'creator-ecs (markedOnly)';
/** The last frame after which the harness compares checksums. */
const LAST_CHECK = 243;
const SAMPLE_TICKS = 400;
const KEPT_TIMES = 100_000;
const CROWDS = {
    '200 clients': [200, false],
    '200 clients, each shown a quarter': [200, true],
    '500 clients': [500, false],
    '1,000 clients': [1000, false],
};

async function setup(contender) {
    const encoder =
        contender === COLYSEUS
            ? await colyseus()
            : await ours({ packed: contender === PACKED, markedOnly: contender === MARKED });
    const times = new Float64Array(KEPT_TIMES);
    let tick = 0;
    return {
        frame() {
            if (tick === LAST_CHECK) encoder.stopDecoding();
            encoder.move(tick);
            const start = performance.now();
            encoder.encode();
            times[tick++ % KEPT_TIMES] = performance.now() - start;
        },
        checksum: () => encoder.decoded(),
        metrics() {
            encoder.stopDecoding();
            let [bytes, idleBytes] = [0, 0];
            const timed = times.slice(Math.min(LAST_CHECK, tick - 1), tick).sort();
            for (let i = 0; i < SAMPLE_TICKS; i++) {
                encoder.move(tick++);
                bytes += encoder.encode();
            }
            for (let i = 0; i < SAMPLE_TICKS; i++) idleBytes += encoder.encode();
            return {
                bytesPerTick: bytes / SAMPLE_TICKS,
                encodeAlone: timed[timed.length >> 1] * 1000,
                fullBytes: encoder.fullBytes,
                idleBytes: idleBytes / (SAMPLE_TICKS / 20),
            };
        },
    };
}

const atMostColyseus = (key, label, contender = CLASSES) => ({
    label: `replicate: ${label} of ${contender} over ${COLYSEUS}`,
    atMost: 1,
    unit: '×',
    value: (of) => of('replicate', contender)[key] / of('replicate', COLYSEUS)[key],
});

export default {
    title: 'Networking',
    description:
        '1,000 entities with five numbers each; on every tick a tenth of them change two floats. In `replicate` a ' +
        'frame moves them and encodes the change for one client: Colyseus notes changes as they are written, and ' +
        'this library finds them by comparison as it encodes, unless they are marked. In `clients` one process serves that world at 20 ' +
        'ticks a second over loopback sockets, and every client sends an input on every tick.',
    cases: [
        {
            name: 'replicate',
            contenders: [CLASSES, PACKED, MARKED, COLYSEUS],
            warmFrames: LAST_CHECK + 100,
            metrics: {
                bytesPerTick: { label: 'Bytes a tick' },
                encodeAlone: { label: 'Encoding alone, µs' },
                fullBytes: { label: 'Bytes to join' },
                idleBytes: { label: 'Bytes a second when idle (heartbeats)' },
            },
            setup,
        },
        {
            name: 'clients',
            contenders: Object.keys(CROWDS),
            metrics: {
                cpuPerTick: { label: 'Server CPU a tick, ms of 50' },
                rate: { label: 'Ticks a second' },
                delivered: { label: 'State delivered, %' },
                bytesPerSecond: { label: 'Bytes a second to each' },
                held: { label: 'Clients held' },
            },
            measure: async (contender) => ({ metrics: await serve(...CROWDS[contender]) }),
        },
    ],
    goals: [
        atMostColyseus('bytesPerTick', 'bytes a tick'),
        atMostColyseus('encodeAlone', 'time to encode alone'),
        atMostColyseus('encodeAlone', 'time to encode alone', MARKED),
        fasterThan('replicate', CLASSES, COLYSEUS, 1),
        {
            label: 'clients: held by one process at 20 ticks a second',
            atLeast: 200,
            unit: '',
            value: (of) => of('clients', '200 clients').held,
        },
    ],
};
