import { ecs } from 'creator-ecs';
import { Position, Tag, Thing, Velocity } from './components';
import { playAgain, steer } from './star-catcher';

/** How far ahead, in seconds, the bot looks in order to brake in time. */
const FORESIGHT = 0.15;

/** Plays through the same two calls as a person does. Add it before the game. */
export class BotSystem extends ecs.ExecuteSystem<Thing> {
    systemName = 'Bot';
    private stars!: ecs.Group<Thing>;

    filter(): ecs.IMatcher {
        return ecs.allOf(Tag.Player, Position, Velocity);
    }

    init(): void {
        this.stars = this.world.createGroup<Thing>(ecs.allOf(Tag.Star, Position));
    }

    update(players: Thing[]): void {
        playAgain(this.world);
        if (this.stars.count === 0) return;
        const player = players[0];
        const gap = this.stars.entity.Position.x - (player.Position.x + player.Velocity.x * FORESIGHT);
        steer(this.world, Math.abs(gap) < 8 ? 0 : Math.sign(gap));
    }
}
