import type { ecs } from 'creator-ecs';
import { Command } from 'creator-ecs/save';
import type { Timeline } from 'creator-ecs/save';
import { copyInto, equalValues, field, named } from 'creator-ecs/schema';
import { PlayerInput, setInput } from '../survivors/game';

/** The game's only command. The input stays as it is set, so most ticks need none. */
@named('SetInput')
class SetInput extends Command {
    @field.object(PlayerInput) input = new PlayerInput();

    execute(world: ecs.World): void {
        setInput(world, this.input);
    }
}

/** Plays one tick, and records the input if it has changed. */
export function play(timeline: Timeline, input: PlayerInput): void {
    // After a seek the recorded commands play, until the recording ends.
    if (
        timeline.tick === timeline.end &&
        !equalValues(PlayerInput, input, timeline.world.resource(PlayerInput))
    ) {
        const command = new SetInput();
        copyInto(PlayerInput, command.input, input);
        timeline.schedule(command);
    }
    timeline.advance();
}
