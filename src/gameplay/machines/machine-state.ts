import { Comp } from '../../core/index';
import { field } from '../../schema/index';
import { truncate } from '../collections';

/** The data of one machine on one entity. Each machine registers a subclass under its own name. */
export class MachineState extends Comp {
    /** The innermost state. A prefab or the inspector may write it: the machine's system then goes there. */
    @field.string state = '';
    /** The innermost state whose `enter` has run, or '' before the start. */
    @field.string entered = '';
    /** The seconds spent in the innermost state. */
    @field.f64 time = 0;
    /** The states that `push` has left, oldest first. */
    @field.array(field.string) stack: string[] = [];
    /** The `time` of each of them. */
    @field.array(field.f64) stackTimes: number[] = [];
    /** @internal Whether a transition is under way. */
    $busy = false;
    /** @internal The calls that actions made during it, as pairs of kind and argument. */
    readonly $deferred: (number | string)[] = [];
    /** @internal Counts transitions and resets, so that whoever runs an action can tell that it caused one. */
    $changes = 0;
    /** @internal Counts resets alone. */
    $resets = 0;

    reset(): void {
        this.state = this.entered = '';
        this.time = 0;
        this.$busy = false;
        this.$changes++;
        this.$resets++;
        truncate(this.stack, 0);
        truncate(this.stackTimes, 0);
        truncate(this.$deferred, 0);
    }
}
