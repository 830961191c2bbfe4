import { RootSystem as CoreRootSystem } from '../core/index';
import { Profiler } from './profiler';

/** The top of a tree of systems, which the game drives once a frame. */
export class RootSystem extends CoreRootSystem {
    /** @internal */
    $profiler: Profiler | null = null;

    /** Does what `init` does, and starts recording each system's time, runs and entity count. */
    initDebug(): void {
        if (this.$profiler === null) this.$profiler = new Profiler(this.$node.world!);
        this.init();
    }

    /** Does what `execute` does, while recording. */
    debugExecute(dt?: number, phases?: number): void {
        this.execute(dt, phases);
    }
}
