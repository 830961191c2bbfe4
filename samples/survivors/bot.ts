import type { PlayerInput } from './game';

const HEADINGS = [
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
];

/** A scripted player: it walks in circles, shops every two seconds, pauses once, and restarts after 14 seconds. */
export function botInput(tick: number): PlayerInput {
    const [moveX, moveY] = HEADINGS[Math.floor(tick / 30) % HEADINGS.length];
    return {
        moveX,
        moveY,
        buy: tick % 120 === 119,
        pause: tick === 400 || tick === 430,
        restart: tick === 840,
    };
}
