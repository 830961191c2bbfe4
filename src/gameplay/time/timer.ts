import { field } from '../../schema/index';
import { badArgument } from '../checks';
import { periodsIn, remainderOf } from './periods';

/**
 * A countdown to keep in a component or resource, as `@field.object(Timer)`. A system advances it by its own
 * `dt`, so it follows that system's pause, time scale and fixed step.
 */
export class Timer {
    /** The seconds from a start to the firing. */
    @field.f64 duration = 0;
    /** The seconds since the start, or since a repeating timer last fired. */
    @field.f64 elapsed = 0;
    /** Whether it starts over when it fires. */
    @field.bool repeats = false;
    /** False before the start, after `stop`, and once a timer that does not repeat has fired. */
    @field.bool running = false;

    /** With a duration, it starts at once. */
    constructor(duration?: number, repeats = false) {
        if (duration !== undefined) this.start(duration, repeats);
    }

    /** The seconds until it fires, or 0 if it is not running. */
    get remaining(): number {
        return this.running ? Math.max(0, this.duration - this.elapsed) : 0;
    }

    /** How much of the duration has passed, from 0 to 1. */
    get progress(): number {
        return this.duration > 0 ? Math.min(1, this.elapsed / this.duration) : 1;
    }

    /** Starts it from 0. */
    start(duration: number, repeats = false): void {
        if (!(typeof duration === 'number' && (repeats ? duration > 0 : duration >= 0))) {
            throw badArgument(
                'start',
                'the duration',
                duration,
                'Pass 0 or more; a repeating timer needs more',
            );
        }
        this.duration = duration;
        this.elapsed = 0;
        this.repeats = repeats;
        this.running = true;
    }

    /** Returns it to the state of `new Timer()`. */
    stop(): void {
        this.duration = this.elapsed = 0;
        this.repeats = this.running = false;
    }

    /** Lets time pass, and returns how many times it fired. */
    advance(dt: number): number {
        if (!(dt >= 0 && dt < Infinity)) throw badArgument('advance', 'dt', dt, "Pass the system's dt");
        if (!this.running) return 0;
        this.elapsed += dt;
        const fired = this.duration > 0 ? periodsIn(this.elapsed, this.duration) : 1;
        if (!(fired > 0)) return 0;
        if (this.repeats) {
            this.elapsed = remainderOf(this.elapsed, this.duration, fired);
            return fired;
        }
        this.elapsed = this.duration;
        this.running = false;
        return 1;
    }
}
