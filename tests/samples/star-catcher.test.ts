import { ecs } from 'creator-ecs';
import { BotSystem } from '../../samples/star-catcher/game/bot';
import { Caught, Hud, Look, Position, Round, Tag } from '../../samples/star-catcher/game/components';
import { RULES } from '../../samples/star-catcher/game/rules';
import { addStarCatcher, playAgain, steer } from '../../samples/star-catcher/game/star-catcher';
import { node } from '../support/commands';

function start({ bot = false, seed = 1 } = {}) {
    const world = new ecs.World();
    const root = new ecs.RootSystem(world);
    if (bot) root.add(new BotSystem());
    addStarCatcher(root, seed);
    const play = (frames: number) => {
        for (let i = 0; i < frames; i++) root.execute(1 / 60);
    };
    play(1);
    const all = (type: ecs.ComponentType) => world.query(ecs.allOf(type));
    return { world, root, play, all, round: world.getSingleton(Round), hud: world.getSingleton(Hud) };
}

test('the game uses each of the six kinds of system', () => {
    const systems = start().world.listRoots()[0].children![0].children!;
    const kinds = new Set(systems.map((info) => Object.getPrototypeOf(info.system.constructor)));
    expect(kinds).toEqual(
        new Set([
            ecs.ExecuteSystem,
            ecs.ReactiveSystem,
            ecs.RExecuteSystem,
            ecs.EventSystem,
            ecs.AutoDestroyEntityReactiveSystem,
            ecs.ComblockSystem,
        ]),
    );
});

test('a catch scores once, throws sparks that burn out, and puts up one new star', () => {
    const { play, all, round, hud } = start();
    Object.assign(all(Tag.Star)[0].get(Position), all(Tag.Player)[0].get(Position), {
        ent: all(Tag.Star)[0],
    });
    play(2);
    expect([round.score, hud.score]).toEqual([1, 'Score 1   Best 1']);
    expect([all(Tag.Star).length, all(Tag.Spark).length, all(Caught).length]).toEqual([
        1,
        RULES.sparkCount,
        0,
    ]);
    play(30);
    expect(all(Tag.Spark)).toEqual([]);
});

test('a missed star ends the round, and only then can a new one start', () => {
    const { world, play, all, round, hud } = start();
    playAgain(world);
    play(RULES.starSeconds * 60 + 2);
    expect(round).toMatchObject({ number: 1, isOver: true });
    expect(hud.message).toMatch(/Game over/);
    playAgain(world);
    playAgain(world);
    play(2);
    expect(round).toMatchObject({ number: 2, score: 0, isOver: false });
    expect(hud.message).toBe('');
    expect(all(Look).map((thing) => thing.get(Look).shape)).toEqual(['player', 'star']);
});

test('the player stays between the walls and above the ground', () => {
    const { world, play, all } = start();
    const position = all(Tag.Player)[0].get(Position);
    steer(world, 1);
    for (let i = 0; i < 200; i++) {
        play(1);
        expect(position.y).toBeGreaterThanOrEqual(RULES.playerRadius);
    }
    expect(position.x).toBe(RULES.width / 2 - RULES.playerRadius);
});

test('the bot scores, loses and plays again, the same way for the same seed', () => {
    const results = [1, 1, 2].map((seed) => {
        const { play, all, round } = start({ bot: true, seed });
        play(3600);
        expect(round.best).toBeGreaterThan(10);
        expect(round.number).toBeGreaterThan(1);
        return [round.score, round.best, all(Tag.Player)[0].get(Position).x];
    });
    expect(results[1]).toEqual(results[0]);
    expect(results[2]).not.toEqual(results[0]);
});

test('npm start prints the score and one table, and exits', () => {
    const output = node(['scripts/run.mjs', 'samples/star-catcher/headless.ts']);
    expect(output).toMatch(/^Star catcher: .*\nScore \d+ in round \d+, best [1-9]/);
    expect(output.match(/ 3600 +1 +Player$/gm)).toHaveLength(1);
});
