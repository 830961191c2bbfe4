import { ecs } from 'creator-ecs';
import { Countdown, Dice, Look, Position, Round, Tag, Thing, Velocity } from './components';
import { RULES } from './rules';

export function spawnPlayer(world: ecs.World): void {
    const player = world.createEntityWithComps<Thing>(Tag.Player, Position, Velocity, Look);
    player.Look.shape = 'player';
    player.Look.radius = player.Position.y = RULES.playerRadius;
}

export function spawnStar(world: ecs.World): void {
    const dice = world.getSingleton(Dice);
    const star = world.createEntityWithComps<Thing>(Tag.Star, Position, Countdown, Look);
    const reach = RULES.width / 2 - 2 * RULES.starRadius;
    star.Position.x = dice.between(-reach, reach);
    star.Position.y = dice.between(RULES.starMinY, RULES.starMaxY);
    star.Look.shape = 'star';
    star.Look.radius = RULES.starRadius;
    const seconds = RULES.starSeconds - world.getSingleton(Round).score * RULES.secondsLostPerStar;
    star.Countdown.total = star.Countdown.left = Math.max(seconds, RULES.minStarSeconds);
}

export function spawnSpark(world: ecs.World, x: number, y: number): void {
    const spark = world.createEntityWithComps<Thing>(Tag.Spark, Position, Velocity, Countdown, Look);
    spark.Position.x = x;
    spark.Position.y = y;
    spark.Look.radius = RULES.sparkRadius;
    spark.Countdown.total = spark.Countdown.left = RULES.sparkSeconds;
}
