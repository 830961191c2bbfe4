import { EcsError } from '../../core/index';
import type { World } from '../../core/index';
import { field, named, nameOf } from '../../schema/index';
import type { NoArgClass } from '../../schema/index';
import { badArgument, describe } from '../../support/index';
import { sortedKeys } from '../collections';
import { Channel, isUnclaimed } from './channel';
import { SavedChannel } from './envelope';
import { Recycler } from './recycler';

/** @internal The channels of one world. */
@named('ecs.Messages')
export class Channels {
    /** The saved form, which is only current during a save or a load. */
    @field.map(field.object(SavedChannel)) channels = new Map<string, SavedChannel>();
    private readonly live = new Map<string, Channel>();
    private justLoaded = false;

    /** A schema call makes one with no world, to learn the defaults. */
    constructor(private readonly world: World) {
        if (!world) return;
        world.observe({
            restored: () => this.live.forEach((channel) => channel.reindex()),
            frameStart: () => this.justLoaded && this.dropUnclaimed(),
        });
    }

    /** The channel of a class. Answers have one per asker, under a longer name. */
    of(Class: NoArgClass, name = nameOf(Class)!): Channel {
        const channel = this.named(name);
        if (channel.recycler === null || channel.recycler.Class !== Class)
            channel.recycler = new Recycler(Class);
        return channel;
    }

    onClear(): void {
        this.live.forEach((channel) => channel.clear());
    }

    onBeforeSave(): void {
        this.channels = new Map();
        for (const name of sortedKeys(this.live)) {
            const channel = this.named(name);
            if (channel.end > 0) this.channels.set(name, channel.save());
        }
    }

    onAfterLoad(): void {
        this.channels.forEach((_, name) => this.named(name));
        this.live.forEach((channel, name) => channel.load(this.channels.get(name) || new SavedChannel()));
        this.justLoaded = true;
    }

    private named(name: string): Channel {
        let channel = this.live.get(name);
        if (channel === undefined) this.live.set(name, (channel = new Channel(this.world, name)));
        return channel;
    }

    /** A saved reader that is still missing when the game goes on was removed, and must not hold messages back. */
    private dropUnclaimed(): void {
        this.justLoaded = false;
        this.live.forEach((channel) => channel.closeWhere(isUnclaimed));
    }
}

/** @internal */
export function checkMessageClass(Class: NoArgClass, call: string): void {
    if (typeof Class !== 'function') throw badArgument(call, Class, 'a message class');
    if (nameOf(Class) !== undefined) return;
    throw new EcsError(
        'NO_STABLE_NAME',
        `${call}(): the message ${describe(Class)} has no name to be saved under. Mark it with @named('…').`,
    );
}
