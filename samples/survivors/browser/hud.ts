import { ecs } from 'creator-ecs';
import { bind, clockOf, EventBus, inject } from 'creator-ecs/gameplay';
import type { Clock } from 'creator-ecs/gameplay';
import { Health, Player, Players, Purse } from '../shared/components';
import type { PlayerEntity } from '../shared/components';
import { Announcement } from '../shared/messages';
import { Run } from '../shared/services';

const byId = (id: string) => document.getElementById(id)!;

export function write(id: string, text: string | number): void {
    if (byId(id).textContent !== String(text)) byId(id).textContent = String(text);
}

function showBar(id: string, value: number, full: number): void {
    write(id, `${Math.ceil(value)} / ${full}`);
    byId(`${id}-bar`).style.width = `${Math.min(100, (value / full) * 100)}%`;
}

function announce({ text }: Announcement): void {
    write('banner', text);
    byId('banner').animate({ opacity: [0, 1, 1, 1, 1, 0] }, 2400);
}

export class Hud extends ecs.CustomSystem {
    systemName = 'Hud';
    @inject(EventBus) bus!: EventBus;
    @inject(Run) attempt!: Run;
    @inject(clockOf('play')) play!: Clock;
    @inject(Players) players!: ecs.Group<PlayerEntity>;
    private boundTo = 0;
    private stopListening?: ecs.Unsubscribe;

    init() {
        this.stopListening = this.bus.on(Announcement, announce);
    }

    onDestroy() {
        this.stopListening?.();
    }

    run() {
        const player = this.players.entity;
        if (!player) showBar('health', 0, 100);
        else if (player.eid !== this.boundTo) this.bindTo(player);
        write('progress', `Wave ${this.attempt.wave} · ${this.attempt.kills} kills`);
        write('entities', this.world.activeEntityCount());
        byId('paused').hidden = !this.play.paused;
    }

    /** Each run has a new player. The bindings of the last one ended with it. */
    private bindTo(player: PlayerEntity): void {
        this.boundTo = player.eid;
        bind(player, Health, 'value', (value) => showBar('health', value, player.Health.max));
        bind(player, Purse, 'gems', (gems) => showBar('gems', gems, player.Purse.price));
        bind(player, Player, 'level', (level) => write('level', level));
    }
}
