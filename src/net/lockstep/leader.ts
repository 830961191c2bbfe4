import { save } from '../../save/index';
import type { Command, Timeline } from '../../save/index';
import type { Hub } from '../session/hub';
import type { Link } from '../session/link';
import { controlPacket, Id } from '../session/protocol';
import type { ServerSide } from '../session/server-side';
import { Reader, Violation } from '../wire/reader';
import { Writer } from '../wire/writer';
import { Kind, MAX_TICKS_AN_UPDATE, startTimeline, trim } from './shared';
import type { Game } from './shared';

/** A command for the next tick, as it will be sent and as every side will read it. */
interface Order {
    readonly bytes: Uint8Array;
    readonly command: Command;
    /** Null for the server's own. */
    readonly from: Link | null;
}

/** @internal The server's side of lockstep: it sets the pace, orders the commands and runs the reference world. */
export class Leader {
    timeline: Timeline | null = null;
    paused = false;
    /** The part of a tick that has passed. */
    owed = 0;

    private orders: Order[] = [];
    /** The clients that have the world, with the tick from which their checksums count: none after a desync. */
    private readonly followers = new Map<Link, number>();
    private readonly waiting = new Set<Link>();
    private readonly out = new Writer();

    constructor(
        private readonly game: Game,
        private readonly hub: Hub,
        private readonly server: ServerSide,
    ) {}

    /** Has the world sent to a client before the next tick. */
    invite(link: Link): void {
        if (link === this.server.local) return;
        this.followers.delete(link);
        this.waiting.add(link);
    }

    remove(link: Link): void {
        this.followers.delete(link);
        this.waiting.delete(link);
    }

    order(command: Command, from: Link | null): void {
        this.out.length = 0;
        this.game.table.write(this.out, command, false, 'issue');
        const bytes = this.out.take();
        // Reading it back rounds its numbers as the clients will get them.
        this.orders.push({ bytes, command: this.game.table.read(new Reader(bytes), null), from });
    }

    receive(input: Reader, link: Link): void {
        const kind = input.u8();
        const peer = link.peer!;
        if (kind === Kind.Command) {
            const command = this.game.table.read(input, peer.playerId);
            const options = this.game.options;
            input.expectEnd();
            if (!this.paused && (!options.allow || options.allow(command, peer))) this.order(command, link);
        } else if (kind === Kind.Checksum) {
            const tick = input.varint();
            const actual = input.u32();
            input.expectEnd();
            this.compare(link, tick, actual);
        } else throw new Violation('only the server sends ticks', 'wrong-direction');
    }

    update(dt: number): void {
        const timeline = this.timeline || (this.timeline = startTimeline(this.game, 0));
        if (this.waiting.size > 0) this.sendWorld(timeline);
        if (!this.paused)
            this.owed = Math.min(this.owed + dt * this.game.options.tickRate, MAX_TICKS_AN_UPDATE);
        // The margin keeps rounding from turning one tick an update into none and then two.
        for (; this.owed > 1 - 1e-6 && !this.paused && !this.server.isClosed; this.owed--)
            this.runTick(timeline);
    }

    private sendWorld(timeline: Timeline): void {
        const saved = save(this.game.world);
        const start = this.out.beginPacket(Id.Lockstep);
        this.out.u8(Kind.Snapshot);
        this.out.varint(timeline.tick);
        this.out.varint(saved.length);
        this.out.append(saved, 0, saved.length);
        const packet = this.out.endPacket(start);
        this.waiting.forEach((link) => {
            link.send(packet);
            this.followers.set(link, timeline.tick + 1);
        });
        this.waiting.clear();
    }

    private runTick(timeline: Timeline): void {
        const orders = this.advance(timeline, this.orders.splice(0));
        const start = this.out.beginPacket(Id.Lockstep);
        this.out.u8(Kind.Tick);
        this.out.varint(orders.length);
        for (const { bytes } of orders) this.out.append(bytes, 0, bytes.length);
        const packet = this.out.endPacket(start);
        this.followers.forEach((_, link) => link.send(packet, true, true));
        trim(timeline, this.game);
    }

    /**
     * Runs a tick, and returns the orders that were part of it. If it throws, it is tried again with one more
     * player's commands at a time, and the players whose commands break it are dropped.
     */
    private advance(timeline: Timeline, orders: Order[]): Order[] {
        const tick = timeline.tick;
        const run = (chosen: Order[]): Order[] => {
            // The timeline goes back to a keyframe to undo an attempt, whether that threw or not.
            if (timeline.tick !== tick) timeline.seek(tick);
            timeline.setCommands(
                tick,
                chosen.map(({ command }) => command),
            );
            timeline.advance();
            return chosen;
        };
        try {
            return run(orders);
        } catch {
            const trusted: (Link | null)[] = [null];
            const ofTrusted = (): Order[] => orders.filter(({ from }) => trusted.indexOf(from) >= 0);
            // What fails with no player's command is the game's own fault, and goes to the caller.
            run(ofTrusted());
            new Set(orders.map(({ from }) => from)).forEach((link) => {
                if (link === null) return;
                trusted.push(link);
                try {
                    run(ofTrusted());
                } catch (error) {
                    trusted.pop();
                    link.end('handler-failed', 'a command of this client failed');
                    this.hub.report(error, link.peer);
                }
            });
            return run(ofTrusted());
        }
    }

    private compare(link: Link, tick: number, actual: number): void {
        const expected = this.timeline?.checksumAt(tick);
        if (!(tick >= this.followers.get(link)!) || expected === undefined || expected === actual) return;
        this.followers.set(link, Infinity);
        link.send(
            controlPacket(Id.Lockstep, (out) => {
                out.u8(Kind.Desync);
                out.varint(tick);
                out.u32(expected);
                out.u32(actual);
            }),
        );
        this.game.onDesync.emit(
            { tick, peerId: link.peer!.peerId, expected, actual },
            undefined,
            link.rejected,
        );
    }
}
