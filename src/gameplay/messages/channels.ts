import { EcsError } from '../../core/index';
import type { World } from '../../core/index';
import { field, named, nameOf } from '../../schema/index';
import { badArgument, show } from '../checks';
import { sortedKeys } from '../collections';
import { Channel, isUnclaimed } from './channel';
import { SavedChannel } from './envelope';
import { Recycler } from './recycler';
import type { MessageClass } from './recycler';

/** @internal The channels of one world. */
@named('ecs.Messages')
export class Channels {
    @field.map(field.object(SavedChannel)) saved = new Map<string, SavedChannel>();
    private readonly channels = new Map<string, Channel>();
    private justLoaded = false;

    /** A schema call makes one with no world, to learn the defaults. */
    constructor(private readonly world: World) {
        if (!world) return;
        world.observe({
            restored: () => this.channels.forEach((channel) => channel.reindex()),
            frameStart: () => this.justLoaded && this.dropUnclaimed(),
        });
    }

    /** The channel of a class, or that of the answers of this class to one asker. */
    of(Class: MessageClass, asker?: string): Channel {
        const channel = this.named(asker === undefined ? nameOf(Class)! : `${nameOf(Class)} to ${asker}`);
        if (channel.recycler === null || channel.recycler.Class !== Class)
            channel.recycler = new Recycler(Class);
        return channel;
    }

    onClear(): void {
        this.channels.forEach((channel) => channel.clear());
    }

    onBeforeSave(): void {
        this.saved = new Map();
        for (const name of sortedKeys(this.channels)) {
            const channel = this.named(name);
            if (channel.end > 0) this.saved.set(name, channel.save());
        }
    }

    onAfterLoad(): void {
        this.saved.forEach((_, name) => this.named(name));
        this.channels.forEach((channel, name) => channel.load(this.saved.get(name) || new SavedChannel()));
        this.justLoaded = true;
    }

    private named(name: string): Channel {
        let channel = this.channels.get(name);
        if (channel === undefined) this.channels.set(name, (channel = new Channel(this.world, name)));
        return channel;
    }

    /** A saved reader that is still missing when the game goes on was removed, and must not hold messages back. */
    private dropUnclaimed(): void {
        this.justLoaded = false;
        this.channels.forEach((channel) => channel.closeWhere(isUnclaimed));
    }
}

/** @internal */
export function checkMessageClass(Class: MessageClass, call: string): void {
    if (typeof Class !== 'function') throw badArgument(call, 'the message class', Class, 'Pass a class');
    if (nameOf(Class) !== undefined) return;
    throw new EcsError(
        'NAME_NEEDED',
        `${call}(): the message class ${show(Class)} has no name to be saved under. Mark it with @named('…').`,
    );
}
