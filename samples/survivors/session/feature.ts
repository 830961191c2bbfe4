// Starting, pausing and restarting. It runs on every tick, outside the group that it pauses.
import { ecs } from 'creator-ecs';
import {
    clockOf,
    defineFeature,
    ForwardToBus,
    inject,
    KeepPrevious,
    resolve,
    setParent,
} from 'creator-ecs/gameplay';
import type { Clock } from 'creator-ecs/gameplay';
import { Position } from '../shared/components';
import { SharedFeature } from '../shared/feature';
import { Announcement } from '../shared/messages';
import { PlayerInput, Spawner } from '../shared/services';

export function beginRun(world: ecs.World): void {
    const play = resolve(world, clockOf('play'));
    const spawner = resolve(world, Spawner);
    world.clear();
    play.paused = false;
    play.timeScale = 1;
    const player = spawner.at('Player', 0, 0);
    setParent(spawner.at('Blade', 0, 0), player);
}

class Controls extends ecs.CustomSystem {
    systemName = 'Controls';
    @inject(PlayerInput) input!: PlayerInput;
    @inject(clockOf('play')) play!: Clock;

    run() {
        if (this.input.restart) beginRun(this.world);
        else if (this.input.pause) this.play.paused = !this.play.paused;
    }
}

class ReleaseButtons extends ecs.CustomSystem {
    systemName = 'ReleaseButtons';
    @inject(PlayerInput) input!: PlayerInput;

    run() {
        this.input.buy = this.input.pause = this.input.restart = false;
    }
}

export const SessionFeature = defineFeature('Session', {
    imports: [SharedFeature],
    systems: (group) =>
        group
            .add(new KeepPrevious(Position))
            .add(new Controls())
            .add(new ReleaseButtons(), ecs.Phase.Cleanup)
            .add(new ForwardToBus(Announcement), ecs.Phase.PostUpdate),
});
