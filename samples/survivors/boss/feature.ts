import { ecs } from 'creator-ecs';
import { defineFeature, inject, readerOf } from 'creator-ecs/gameplay';
import type { MessageReader } from 'creator-ecs/gameplay';
import { EnemiesFeature } from '../enemies/feature';
import { Enemies } from '../shared/components';
import { Damage } from '../shared/messages';
import { BossBrain } from './brain';

const HEAVY_HIT = 10;

/** Listens in on the damage requests that the combat feature handles. */
class Stagger extends ecs.CustomSystem {
    systemName = 'Stagger';
    @inject(readerOf(Damage)) hits!: MessageReader<Damage>;

    run() {
        for (let hit = this.hits.next(); hit; hit = this.hits.next()) {
            const victim = hit.amount >= HEAVY_HIT ? Enemies.of(this.hits.target) : null;
            if (victim && BossBrain.isIn(victim, 'Hunt')) BossBrain.push(victim, 'Stagger');
        }
    }
}

export const BossFeature = defineFeature('Boss', {
    imports: [EnemiesFeature],
    before: ['Movement'],
    components: [BossBrain.component],
    systems: (group) => group.add(new Stagger()).add(BossBrain.createSystem()),
});
