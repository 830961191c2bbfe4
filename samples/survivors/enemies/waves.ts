import { ecs } from 'creator-ecs';
import { FieldIndex, inject, Random, writerOf } from 'creator-ecs/gameplay';
import type { MessageWriter } from 'creator-ecs/gameplay';
import { Enemies, Enemy, Players } from '../shared/components';
import type { EnemyEntity, PlayerEntity } from '../shared/components';
import { Announcement } from '../shared/messages';
import { Run, Spawner } from '../shared/services';

/** Enemies appear between these distances from the player, and are brought back from further away. */
export const NEAR_EDGE = 1000;
export const FAR_EDGE = 1250;

const WAVE_SECONDS = 10;
const KINDS = ['Drifter', 'Runner', 'Brute'];

/** Keeps the horde at its size, with a mix that gets harder, and sends a boss with every second wave. */
export class Waves extends ecs.CustomSystem {
    systemName = 'Waves';
    @inject(Run) attempt!: Run;
    @inject(Spawner) spawner!: Spawner;
    @inject(Random) random!: Random;
    @inject(Players) players!: ecs.Group<PlayerEntity>;
    @inject(Enemies) enemies!: ecs.Group<EnemyEntity>;
    @inject(writerOf(Announcement)) banner!: MessageWriter<Announcement>;
    private byKind!: FieldIndex<Enemy, 'kind'>;
    private readonly odds = [30, 0, 0];

    init() {
        this.byKind = new FieldIndex(this.world, Enemy, 'kind');
    }

    onDestroy() {
        this.byKind?.dispose();
    }

    run() {
        const { attempt, spawner, odds } = this;
        const player = this.players.entity;
        if (!player) return;
        const nearest = attempt.wave === 0 ? 220 : NEAR_EDGE;
        const bosses = this.byKind.count('Boss');
        if (attempt.seconds >= attempt.wave * WAVE_SECONDS) {
            const bossComes = ++attempt.wave % 2 === 0 && bosses === 0;
            this.banner.send().text = bossComes ? 'The boss is coming' : `Wave ${attempt.wave}`;
            if (bossComes) spawner.scatter(spawner.at('Boss', 0, 0), player.Position, 450, 500);
        }
        odds[1] = 5 + attempt.wave * 3;
        odds[2] = attempt.wave;
        while (this.enemies.count < attempt.horde) {
            const enemy = spawner.at(KINDS[this.random.weighted(odds)], 0, 0);
            spawner.scatter(enemy, player.Position, nearest, FAR_EDGE);
        }
    }
}
