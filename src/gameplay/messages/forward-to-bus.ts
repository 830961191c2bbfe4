import { CustomSystem } from '../../core/index';
import type { World } from '../../core/index';
import { infoOf } from '../../extend/index';
import { nameOf } from '../../schema/index';
import type { Dependency } from '../injection/dependency';
import { inject } from '../injection/inject';
import { onAttach } from '../on-attach';
import { EventBus } from './event-bus';
import { watcherOf } from './reader';
import type { MessageReader } from './reader';
import type { MessageClass } from './recycler';

/** A system that emits each message of a class on the world's event bus. Listeners must not keep the object. */
export class ForwardToBus extends CustomSystem {
    /** @internal */
    @inject(EventBus) $bus!: EventBus;
    /** @internal */
    $messages!: MessageReader<object>;
    /** @internal */
    readonly $source: Dependency<MessageReader<object>>;

    constructor(Class: MessageClass) {
        super();
        this.$source = watcherOf(Class);
        this.systemName = `ForwardToBus(${nameOf(Class)})`;
    }

    /** @internal */
    @onAttach
    $watch(world: World): void {
        this.$messages = this.$source.resolveIn(world, { system: infoOf(this), label: this.systemName! });
    }

    protected run(): void {
        for (let message = this.$messages.next(); message; message = this.$messages.next())
            this.$bus.emit(message);
    }
}
