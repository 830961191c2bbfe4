import { ecs } from 'creator-ecs';
import { defineMachine, resolve, setParent } from 'creator-ecs/gameplay';
import type { Machine } from 'creator-ecs/gameplay';
import { Enemies, Orbit, Players } from '../shared/components';
import type { EnemyEntity } from '../shared/components';
import { Spawner } from '../shared/services';

type BossState = 'Fight' | 'Hunt' | 'WindUp' | 'Charge' | 'Summon' | 'Stagger';

const MOONS = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
];

/** Heads for the player, and returns the distance. */
function aim(boss: EnemyEntity, speed: number): number {
    const prey = resolve(boss.world, Players).entity?.Position ?? boss.Position;
    const dx = prey.x - boss.Position.x;
    const dy = prey.y - boss.Position.y;
    const distance = Math.sqrt(dx * dx + dy * dy) + 1;
    boss.Velocity.x = (dx / distance) * speed;
    boss.Velocity.y = (dy / distance) * speed;
    return distance;
}

function halt(boss: EnemyEntity): void {
    boss.Velocity.x = boss.Velocity.y = 0;
}

/** Its moons are its children, and so go when it does. */
function summonMoons(boss: ecs.Entity): void {
    for (const [x, y] of MOONS) {
        const moon = resolve(boss.world, Spawner).at('BossMoon', 0, 0);
        Object.assign(moon.get(Orbit), { x, y });
        setParent(moon, boss);
    }
}

export const BossBrain: Machine<EnemyEntity, BossState> = defineMachine('BossBrain', {
    aspect: Enemies,
    initial: 'Summon',
    states: {
        Summon: { enter: summonMoons, after: { seconds: 1, to: 'Fight' } },
        Fight: { initial: 'Hunt' },
        Hunt: {
            parent: 'Fight',
            update(boss) {
                if (aim(boss, boss.Enemy.speed) < 260) BossBrain.trigger(boss, 'close');
            },
            on: { close: 'WindUp' },
        },
        WindUp: { parent: 'Fight', enter: halt, after: { seconds: 0.9, to: 'Charge' } },
        Charge: {
            parent: 'Fight',
            enter: (boss) => aim(boss, 420),
            exit: halt,
            after: { seconds: 1.3, to: 'Hunt' },
        },
        // A heavy hit pushes this over whatever the boss was doing.
        Stagger: {
            enter: halt,
            update(boss) {
                if (boss.get(BossBrain.component).time > 0.4) BossBrain.pop(boss);
            },
        },
    },
});
