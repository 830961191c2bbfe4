import { ecs } from 'creator-ecs';
import { spawnMany } from 'creator-ecs/packed';
import { capture, load, restore, save, UndoHistory } from 'creator-ecs/save';
import { Dice, Health, hex, MATCHERS, Mutate, newGame, Position, Score, Spark } from './fixtures';

// Large groups take other paths: systems' arrays are patched in place, and busy accessors become properties.

function crowd(seed: number, debug: boolean) {
    const game = newGame(seed);
    const { world, root } = game;
    for (let i = 0; i < 600; i++) world.createEntityWithComps(Position, Health);
    spawnMany(world, 100, [Spark]);
    world.createGroup(ecs.allOf(Score));
    class Checks extends ecs.ExecuteSystem {
        filter = () => MATCHERS[0];
        update(entities: (ecs.Entity & { Position?: Position })[]) {
            const members = world.query(MATCHERS[0]);
            const isRight = (entity: (typeof entities)[0], i: number) =>
                entity === members[i] && entity.Position === entity.get(Position);
            expect([entities.length, entities.every(isRight)]).toEqual([members.length, true]);
            for (const entity of entities) entity.Position!.y++;
        }
    }
    root.add(new Checks());
    if (debug) root.initDebug({ overlay: false });
    game.run(3);
    return game;
}

// Debug mode has warnings for the fixture's twin systems, and for undoing what later frames have changed.
beforeAll(() => void jest.spyOn(console, 'warn').mockImplementation(() => {}));

test.each([false, true])(
    'a crowd goes on alike after any mix of rollbacks, loads and undos (debug mode: %s)',
    (debug) => {
        const seed = debug ? 2 : 1;
        const { world, run } = crowd(seed, debug);
        const history = new UndoHistory(world);
        const dice = Object.assign(new Dice(), { state: seed });
        const take = () => ({ snapshot: capture(world), bytes: save(world), future: run(2).join() });
        const taken = [take()];
        for (let round = 0; round < 12; round++) {
            history.execute(new Mutate(dice.roll(12), round));
            run(dice.roll(2));
            if (dice.roll(2) === 0) history.undo();
            taken.push(take());
            const { snapshot, bytes, future } = taken[dice.roll(taken.length)];
            if (round % 4 === 3) load(world, bytes);
            else restore(world, snapshot);
            expect(hex(save(world))).toBe(hex(bytes));
            expect(run(2).join()).toBe(future);
        }
    },
);
