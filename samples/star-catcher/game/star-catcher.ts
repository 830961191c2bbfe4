import { ecs } from 'creator-ecs';
import { Controls, Dice, Round, Tag } from './components';
import {
    CountdownSystem,
    HudSystem,
    PlayerSystem,
    RestartSystem,
    ScoreSystem,
    SparkSystem,
    StarSystem,
} from './systems';

/**
 * Adds the game to a root. Its first frame starts the first round.
 * To show it, draw the entities that have `Position` and `Look`, and the texts of the `Hud` singleton.
 */
export function addStarCatcher(root: ecs.RootSystem, seed = 1): void {
    const game = new ecs.System()
        .add(new RestartSystem())
        .add(new PlayerSystem())
        .add(new CountdownSystem())
        .add(new StarSystem())
        .add(new ScoreSystem())
        .add(new SparkSystem())
        .add(new HudSystem());
    game.systemName = 'StarCatcher';
    root.add(game);
    root.world.getSingleton(Dice).state = seed >>> 0;
    root.world.createEntityWithComp(Tag.Restart);
}

/** Steers the player: -1 for left, 1 for right, 0 for neither. */
export function steer(world: ecs.World, direction: number): void {
    world.getSingleton(Controls).direction = direction;
}

/** Starts a new round in the next frame, if this one is over. */
export function playAgain(world: ecs.World): void {
    if (world.getSingleton(Round).isOver) world.createEntityWithComp(Tag.Restart);
}
