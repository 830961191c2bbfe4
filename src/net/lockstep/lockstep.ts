import { World } from '../../core/index';
import type { Unsubscribe } from '../../core/index';
import type { Command, Timeline } from '../../save/index';
import { checkCount, checkFunction, Signal } from '../../support/index';
import { badArgument, positive } from '../limits';
import type { Network } from '../network';
import { Id } from '../session/protocol';
import { Violation } from '../wire/reader';
import { Writer } from '../wire/writer';
import { CommandTable } from './commands';
import { Follower } from './follower';
import { Leader } from './leader';
import { Kind } from './shared';
import type { Desync, Game, LockstepOptions } from './shared';

/**
 * Runs one deterministic game on every side, and sends only its commands. Make one on each side, before the
 * network's first update. From then on `network.update` runs the ticks, and only they may change the world.
 */
export class Lockstep {
    private readonly game: Game;
    private readonly leader: Leader | null;
    private readonly follower: Follower | null;
    private readonly out = new Writer();

    /** @param world On a server, the world as the game starts; a client's is replaced by the server's when it joins. */
    constructor(
        private readonly network: Network,
        world: World,
        options: LockstepOptions,
    ) {
        const call = 'new Lockstep';
        if (!network || !network.$hub || !(world instanceof World) || !options)
            throw badArgument(call, 'pass a Network, a World and the options');
        const { tickRate, commands, serverCommands = [], checksumInterval = 10, history = 3600 } = options;
        if (!Array.isArray(commands))
            throw badArgument(call, 'commands is missing. Pass an array of classes');
        checkFunction(options.step, call);
        positive(tickRate, call, 'tickRate');
        checkCount(checksumInterval, 0x7fffffff, call);
        const table = new CommandTable(world, commands, serverCommands);
        const { $hub: hub, $server: server, $client: client } = network;
        const game = (this.game = {
            world,
            options,
            table,
            checksumInterval,
            history: Math.ceil(positive(history, call, 'history')),
            onDesync: new Signal<Desync>(),
        });
        const leader = (this.leader = server && new Leader(game, hub, server));
        const follower = (this.follower = server ? null : new Follower(game, client!));
        network.$addChannel(
            Id.Lockstep,
            {
                fromClient: (input, link) => leader!.receive(input, link),
                fromServer(input): void {
                    if (follower === null) throw new Violation('a host gets no ticks');
                    follower.receive(input);
                },
                joined: (link) => leader!.invite(link),
                left: (link) => leader!.remove(link),
                connected: () => follower?.reset(),
                update: (dt) => (follower ? follower.update(dt) : server!.isClosed || leader!.update(dt)),
                flush(): void {},
                closed(): void {},
            },
            call,
        );
        hub.protocol.declare('lockstep timing', `${tickRate} ${checksumInterval}`);
        table.declare(hub.protocol);
    }

    /** The recording of the game, for `saveReplay`. Null until the world is here. Do not move or change it. */
    get timeline(): Timeline | null {
        return (this.leader || this.follower!).timeline;
    }

    /** How much of the next tick has passed, from 0 to 1, for drawing between ticks. */
    get alpha(): number {
        return Math.max(0, Math.min(1, (this.leader || this.follower!).owed));
    }

    /** On the server: while this is true no tick runs, players can join, and their commands are ignored. */
    get paused(): boolean {
        return this.leading('paused').paused;
    }

    set paused(paused: boolean) {
        this.leading('paused').paused = paused;
    }

    /** Sends this player's command to the server, which puts it into its next tick. */
    send(command: Command): void {
        const start = this.out.beginPacket(Id.Lockstep);
        this.out.u8(Kind.Command);
        this.game.table.write(this.out, command, true, 'send');
        this.network.$sendUp(this.out.endPacket(start), true, true, 'the command', 'send');
    }

    /** On the server: puts a command of its own into the next tick, such as one that spawns a new player. */
    issue(command: Command): void {
        this.leading('issue').order(command, null);
    }

    /** On the server: sends a client the whole world again, as a cure for a desync. */
    resync(peerId: number): void {
        const link = this.network.$serverSide('resync').byPeerId.get(peerId);
        if (link) this.leader!.invite(link);
    }

    /** Hears, on the server and on the client concerned, that their worlds differ: once, until `resync`. */
    onDesync(listener: (desync: Desync) => void): Unsubscribe {
        return this.game.onDesync.add(listener, 'onDesync');
    }

    private leading(call: string): Leader {
        this.network.$serverSide(call);
        return this.leader!;
    }
}
