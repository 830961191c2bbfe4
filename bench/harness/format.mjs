/** Three significant digits; larger numbers are rounded to whole ones. */
export function number(value) {
    if (!Number.isFinite(value)) return '?';
    const digits = Math.abs(value) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
    return value.toLocaleString('en-US', digits);
}

export const duration = (ms) => (ms < 0.1 ? `${number(ms * 1000)} µs` : `${number(ms)} ms`);

export function bytes(count) {
    if (Math.abs(count) >= 1e6) return `${number(count / 1e6)} MB`;
    return Math.abs(count) >= 1e3 ? `${number(count / 1e3)} kB` : `${number(Math.round(count))} B`;
}

const FRAME_METRICS = {
    median: { label: 'Median', format: duration },
    p99: { label: '99th percentile', format: duration },
    allocated: { label: 'Allocated a frame', format: bytes },
    frames: { label: 'Frames timed' },
};

/** The columns of a case's table: its own metrics first. The first is the one charted. */
export function columnsOf(spec) {
    const metrics = { ...spec.metrics, ...(spec.setup && FRAME_METRICS) };
    return Object.entries(metrics).map(([key, metric]) => ({ key, format: number, ...metric }));
}
