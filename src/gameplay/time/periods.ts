/** Sums of `dt` fall short by rounding: six times 1/60 is less than 0.1. This much of a period is forgiven. */
const TOLERANCE = 1e-9;

/** How many whole periods fit into `elapsed`. */
export function periodsIn(elapsed: number, period: number): number {
    return Math.floor(elapsed / period + TOLERANCE);
}

/** What is left of `elapsed` after `count` periods. */
export function remainderOf(elapsed: number, period: number, count: number): number {
    return Math.max(0, elapsed - count * period);
}
