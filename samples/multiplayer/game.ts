// What the server and its clients share: components, packets and rules.
import { ecs } from 'creator-ecs';
import { Owner, packet, replicated } from 'creator-ecs/net';
import { field } from 'creator-ecs/schema';

export const WIDTH = 800;
export const HEIGHT = 500;
export const REACH = 24;
const SPEED = 260;

@replicated({ interpolate: { x: 'linear', y: 'linear' } })
@ecs.register('Position')
export class Position extends ecs.Comp {
    @field.f32 x = 0;
    @field.f32 y = 0;
}

@replicated()
@ecs.register('Player')
export class Player extends ecs.Comp {
    @field.string name = '';
    @field.u32 score = 0;
}

/** Not marked, so it stays on the server. */
@ecs.register('Heading')
export class Heading extends ecs.Comp {
    @field.f32 x = 0;
    @field.f32 y = 0;
}

@replicated()
@ecs.registerTag()
export class Is {
    static Coin = 0;
}

/** Sent whenever the direction changes, so it must not be lost. */
@packet('Steer', { direction: 'toServer' })
export class Steer {
    @field.f32 x = 0;
    @field.f32 y = 0;
}

@packet('Collected', { direction: 'toClient', bufferable: true })
export class Collected {
    @field.entity by: ecs.EntityRef | null = null;
}

export interface Avatar extends ecs.Entity {
    Position: Position;
    Player: Player;
    Heading: Heading;
}

export const avatarsOf = (world: ecs.World) => world.query<Avatar>(ecs.allOf(Position, Player, Owner));
export const coinsOf = (world: ecs.World) => world.query(ecs.allOf(Position, Is.Coin));

export class MoveSystem extends ecs.ExecuteSystem<Avatar> {
    filter() {
        return ecs.allOf(Position, Heading);
    }

    update(avatars: Avatar[]) {
        for (const { Position: at, Heading: heading } of avatars) {
            at.x = Math.max(0, Math.min(WIDTH, at.x + heading.x * SPEED * this.dt));
            at.y = Math.max(0, Math.min(HEIGHT, at.y + heading.y * SPEED * this.dt));
        }
    }
}

/** The replicated state as text, which is the same on every side that agrees. */
export function describeGame(world: ecs.World): string {
    const place = (entity: ecs.Entity) =>
        `${Math.fround(entity.get(Position).x)},${Math.fround(entity.get(Position).y)}`;
    const players = avatarsOf(world).map(
        (avatar) => `${avatar.Player.name}:${avatar.Player.score}@${place(avatar)}`,
    );
    return [...players, ...coinsOf(world).map(place)].sort().join(' ');
}
