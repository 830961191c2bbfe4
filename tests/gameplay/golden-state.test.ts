import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { childrenOf, descendantsOf, setParent } from 'creator-ecs/gameplay';
import { checksum, diff, load } from 'creator-ecs/save';
import { createGame, Guard, Gun, Lore, Outcome, Place, playOpening, prefabs } from './golden/game';

describe.each(['state-1.bin', 'state-1.json.txt'])('the gameplay state in %s', (file) => {
    function loaded() {
        const game = createGame();
        expect(load(game.world, readFileSync(join(__dirname, 'golden', file))).skipped).toEqual([]);
        return { ...game, tank: game.world.getEntityByEid(1) };
    }

    test('is what the same play gives today, as a replay of it needs', () => {
        const { world } = loaded();
        expect(diff(world, playOpening().world)).toBeNull();
        expect(checksum(world)).toBe(518089698);
    });

    test('goes on with its clocks, timers, machine and random numbers', () => {
        const { root, play, tick, random, log, tank } = loaded();
        expect(play.clock).toMatchObject({ paused: true, timeScale: 2, time: 3, tick: 3 });
        expect(tank.get(Place).xAt(tick.clock.alpha)).toBe(98);
        const { reload, warmUp, spare } = tank.get(Gun);
        expect([reload.remaining, warmUp.isFinished, spare.isRunning]).toEqual([2, true, false]);
        expect(Guard.isIn(tank, 'Stunned')).toBe(true);

        Guard.pop(tank);
        play.clock.paused = false;
        root.execute(0.75);
        expect([log, Guard.stateOf(tank)]).toEqual([['shot at 4', 'wave at 4'], 'Rest']);
        root.execute(1);
        expect([tank.get(Place).x, random.float()]).toEqual([235, 0.13180070709291747]);
    });

    test('goes on with its messages, requests, answers and queue', () => {
        const { writer, handler, listener, asker, sparks, tank } = loaded();
        expect([asker.next().killed, asker.ticket, asker.from, asker.target]).toEqual([true, 1, tank, null]);
        writer.addTo(tank).amount += 5;
        expect([handler.next().amount, handler.target.eid, handler.from.eid]).toEqual([1, 4, 3]);
        handler.answer(Outcome);
        expect([asker.next().killed, asker.ticket, asker.next()]).toEqual([false, 2, null]);
        expect([1, 2, 3, 4].map(() => listener.next()?.amount)).toEqual([9, 1, 7, undefined]);
        const records = [sparks.shift(), sparks.shift()].map((at) => [
            sparks.columns.x[at],
            sparks.columns.kind[at],
        ]);
        expect([records.join(' '), sparks.pending]).toEqual(['1.5,3 2.5,5', 0]);
    });

    test('goes on with its hierarchy and its prefab', () => {
        const { world, tank } = loaded();
        expect(prefabs.shared(tank, Lore).title).toBe('A tank');
        expect(descendantsOf(tank).map((entity) => entity.eid)).toEqual([4, 3, 2]);
        setParent(world.createEntity(), tank);
        expect(childrenOf(tank).map((entity) => entity.eid)).toEqual([4, 3, 6]);
        tank.destroy();
        expect(world.activeEntityCount()).toBe(0);
    });
});
