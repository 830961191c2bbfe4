import type { Entity } from '../../core/index';
import { copyInto } from '../../schema/index';
import { badArgument, checkInWorld } from '../checks';
import type { Dependency } from '../injection/dependency';
import type { Channel } from './channel';
import { Channels, checkMessageClass } from './channels';
import type { MessageClass } from './recycler';
import { warnOfUndeclared } from './undeclared';

/** Sends the messages of one class. */
export class MessageWriter<T extends object> {
    /** @internal */
    readonly $channel: Channel;

    /** @internal */
    constructor(channel: Channel) {
        this.$channel = channel;
    }

    /**
     * Sends a message and returns it, with its starting values, to be filled in at once. The object is reused.
     * @param target The entity that it concerns. The message is delivered even if that has died.
     */
    send(target?: Entity | null): T {
        if (target) checkInWorld(target, this.$channel.world, 'send');
        const envelope = this.$channel.append();
        envelope.target.set(target);
        return envelope.message as T;
    }

    /**
     * Puts a message on an entity, or returns the one there that no reader has seen, so that several add up:
     * `damage.addTo(enemy).amount += 5`. It is dropped if the entity dies first.
     */
    addTo(target: Entity): T {
        checkInWorld(target, this.$channel.world, 'addTo');
        return this.$channel.appendOn(target).message as T;
    }

    /** Sends a copy of the `@field`s of an object that you already have, such as a packet. */
    post(message: T, target?: Entity | null): void {
        if (Object(message) !== message) throw badArgument('post', 'the message', message, 'Pass an object');
        const channel = this.$channel;
        const copy = this.send(target);
        try {
            copyInto(channel.recycler!.Class, copy, message);
        } catch (error) {
            // No reader may get half of it.
            channel.end--;
            throw error;
        }
        warnOfUndeclared(channel.world, copy, 'post()');
    }
}

/** A writer of events or requests of this class: `@inject(writerOf(Damage))`. */
export function writerOf<T extends object>(Class: MessageClass<T>): Dependency<MessageWriter<T>> {
    checkMessageClass(Class, 'writerOf');
    return { resolveIn: (world) => new MessageWriter<T>(world.resource(Channels).of(Class)) };
}
