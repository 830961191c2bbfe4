import { load } from '../../save/index';
import type { Command, Timeline } from '../../save/index';
import type { ClientSide } from '../session/client-side';
import { controlPacket, Id, toViolation } from '../session/protocol';
import { Violation } from '../wire/reader';
import type { Reader } from '../wire/reader';
import { Kind, MAX_TICKS_AN_UPDATE, startTimeline, trim } from './shared';
import type { Game } from './shared';

/** So many ticks may wait to smooth out jitter. Any more are run at once. */
const RESERVE = 3;

/** @internal A remote client's side of lockstep: it runs the ticks that the server has announced. */
export class Follower {
    timeline: Timeline | null = null;
    /** The part of a tick that has passed. */
    owed = 0;
    /** The commands of each tick that has arrived and has not run. */
    private ticks: Command[][] = [];

    constructor(
        private readonly game: Game,
        private readonly client: ClientSide,
    ) {}

    reset(): void {
        this.timeline = null;
        this.ticks = [];
    }

    receive(input: Reader): void {
        const { game } = this;
        const kind = input.u8();
        if (kind === Kind.Tick && this.timeline !== null) {
            const commands: Command[] = [];
            for (let n = input.count(); n > 0; n--) commands.push(game.table.read(input, null));
            this.ticks.push(commands);
        } else if (kind === Kind.Snapshot) {
            const tick = input.varint();
            const saved = input.sized();
            this.reset();
            try {
                load(game.world, saved);
                this.timeline = startTimeline(game, tick);
            } catch (error) {
                throw new Violation(
                    `the server's world did not load: ${toViolation(error).message}`,
                    'mismatch',
                );
            }
        } else if (kind === Kind.Desync) {
            const peerId = this.client.self!.peerId;
            game.onDesync.emit({ tick: input.varint(), peerId, expected: input.u32(), actual: input.u32() });
        } else throw new Violation('a lockstep packet is out of place');
    }

    update(dt: number): void {
        this.owed += dt * this.game.options.tickRate;
        for (let n = 0; n < MAX_TICKS_AN_UPDATE && this.ticks.length > 0; n++) {
            if (this.owed < 1 - 1e-6 && this.ticks.length <= RESERVE) break;
            this.owed = Math.max(0, this.owed - 1);
            this.runTick(this.timeline!);
        }
        this.owed = Math.min(this.owed, 1);
    }

    private runTick(timeline: Timeline): void {
        const ticks = this.ticks;
        timeline.setCommands(timeline.tick, ticks[0]);
        timeline.advance();
        ticks.shift();
        trim(timeline, this.game);
        const checksum = timeline.checksumAt(timeline.tick);
        // After `reconnect`, the ticks that are left over belong to the last connection.
        if (checksum === undefined || this.client.self === null) return;
        const report = controlPacket(Id.Lockstep, (out) => {
            out.u8(Kind.Checksum);
            out.varint(timeline.tick);
            out.u32(checksum);
        });
        this.client.link!.send(report, true, true);
    }
}
