import { ecs } from 'creator-ecs';
import { defineFeature, inject, Interval } from 'creator-ecs/gameplay';
import type { SpatialGrid } from 'creator-ecs/gameplay';
import { Body, Enemies, Enemy, Players, Tag } from '../shared/components';
import type { EnemyEntity, PlayerEntity } from '../shared/components';
import { SharedFeature } from '../shared/feature';
import { EnemyGrid, Spawner } from '../shared/services';
import { FAR_EDGE, NEAR_EDGE, Waves } from './waves';

class Chase extends ecs.ExecuteSystem<EnemyEntity> {
    systemName = 'Chase';
    @inject(Players) players!: ecs.Group<PlayerEntity>;
    @inject(Spawner) spawner!: Spawner;

    filter() {
        return Enemies.matcher.excludeOf(Tag.Steered);
    }

    update(enemies: EnemyEntity[]) {
        const prey = this.players.entity?.Position;
        if (prey === undefined) return;
        for (const enemy of enemies) {
            const { Enemy, Position, Velocity } = enemy;
            const dx = prey.x - Position.x;
            const dy = prey.y - Position.y;
            const distance = Math.sqrt(dx * dx + dy * dy) + 1;
            if (distance > FAR_EDGE + 150) this.spawner.scatter(enemy, prey, NEAR_EDGE, FAR_EDGE);
            Velocity.x = ((dx - dy * Enemy.swirl) / distance) * Enemy.speed;
            Velocity.y = ((dy + dx * Enemy.swirl) / distance) * Enemy.speed;
        }
    }
}

function pushApart(a: EnemyEntity, b: EnemyEntity): void {
    const dx = b.Position.x - a.Position.x;
    const dy = b.Position.y - a.Position.y;
    const distance = Math.sqrt(dx * dx + dy * dy);
    const reach = a.Body.radius + b.Body.radius;
    if (distance >= reach || distance === 0) return;
    // The smaller of the two gives way more.
    const push = ((reach - distance) / distance / reach) * 0.5;
    a.Position.x -= dx * push * b.Body.radius;
    a.Position.y -= dy * push * b.Body.radius;
    b.Position.x += dx * push * a.Body.radius;
    b.Position.y += dy * push * a.Body.radius;
}

class Jostle extends ecs.CustomSystem {
    systemName = 'Jostle';
    @inject(EnemyGrid) grid!: SpatialGrid<EnemyEntity>;

    run() {
        this.grid.pairs(20, pushApart);
        return this.grid.group.count;
    }
}

export const EnemiesFeature = defineFeature('Enemies', {
    imports: [SharedFeature],
    before: ['Movement'],
    components: [Enemy, Body, Tag.Steered],
    systems: (group) =>
        group.add(new Interval('waves', 0.1).add(new Waves())).add(new Chase()).add(new Jostle()),
});
