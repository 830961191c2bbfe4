import { ecs } from 'creator-ecs';
import { A, B, Thing } from './support/components';
import { once } from './support/errors';
import { addSpy } from './support/spies';
import { root, runFrames, spawn, spawnEach, world } from './support/stage';

const hooks = ['entityRemove', 'entityEnter', 'firstUpdate', 'update'];

describe('ComblockSystem', () => {
    it('runs its hooks in order, and firstUpdate on the first run with entities only', () => {
        const system = addSpy('comblock', { hooks });
        expect(system.frame()).toBe('');
        const [a] = spawnEach('ab', A);
        expect(system.frame()).toBe('entityEnter(ab) firstUpdate(ab) update(ab)');
        spawn('c', A);
        a.destroy();
        expect(system.frame()).toBe('entityRemove(a) entityEnter(c) update(bc)');
        world.clear();
        expect(system.frame()).toBe('entityRemove(bc)');
        spawn('d', A);
        expect(system.frame()).toBe('entityEnter(d) update(d)');
    });

    it('finds inherited and arrow-function hooks', () => {
        const log: string[] = [];
        abstract class Base extends ecs.ComblockSystem {
            entityEnter() {
                log.push('enter');
            }
            filter() {
                return ecs.allOf(A);
            }
        }
        class Derived extends Base {
            firstUpdate = () => void log.push('first');
            entityRemove = () => void log.push('remove');
            update() {}
        }
        root.add(new Derived());
        const entity = spawn('a', A);
        runFrames(1);
        entity.destroy();
        runFrames(1);
        expect(log).toEqual(['enter', 'first', 'remove']);
    });

    it('pairs enter and remove, however often an entity comes and goes', () => {
        const system = addSpy('comblock');
        const [a, b] = spawnEach('ab', A);
        a.replace(A);
        expect(system.frame()).toBe('entityEnter(ba) update(ba)');
        a.replace(A);
        a.replace(A);
        b.replace(A);
        b.destroy();
        expect(system.frame()).toBe('entityRemove(ab) entityEnter(a) update(a)');
    });

    it('shows entityRemove the eid, and null for what was removed', () => {
        const seen: unknown[] = [];
        const entityRemove = (entities: Thing[]) =>
            entities.forEach((entity) =>
                seen.push([entity.eid, entity.isAlive, entity.Alpha, !!entity.Beta]),
            );
        addSpy('comblock', { entityRemove });
        const [a, b] = spawnEach('ab', A, B);
        const eids = [a.eid, b.eid];
        runFrames(1);
        a.remove(A);
        b.destroy();
        spawnEach('xyz', A);
        runFrames(1);
        expect(seen).toEqual([
            [eids[0], true, null, true],
            [eids[1], false, null, false],
        ]);
    });

    it('tells an earlier system on the next frame what a later one destroyed', () => {
        const earlier = addSpy('comblock');
        addSpy('execute', { update: once((entities: Thing[]) => entities[0].destroy()) });
        spawn('a', A);
        expect(earlier.frame()).toBe('entityEnter(a) update(a)');
        spawn('b', B);
        expect([earlier.frame(), earlier.frame()]).toEqual(['entityRemove(a)', '']);
    });

    it('keeps for the next run what entityRemove causes, and drops from entityEnter what it takes out', () => {
        const entityRemove = once(() => {
            c.destroy();
            b.replace(A);
            spawn('n', A);
        });
        const system = addSpy('comblock', { entityRemove });
        const [a, b] = spawnEach('ab', A);
        system.frame();
        a.destroy();
        const [c] = spawnEach('cd', A);
        expect(system.frame()).toBe('entityRemove(a) entityEnter(d) update(d)');
        expect(system.frame()).toBe('entityRemove(b) entityEnter(bn) update(dbn)');
    });

    it('takes the array of update after firstUpdate', () => {
        const firstUpdate = (entities: Thing[]) => {
            entities.shift().destroy();
            entities.pop();
            spawn('n', A);
        };
        const system = addSpy('comblock', { hooks, firstUpdate });
        spawnEach('abc', A);
        expect(system.frame()).toBe('entityEnter(abc) firstUpdate(abc) update(bc)');
    });

    it('still owes firstUpdate when entityEnter has left it nothing', () => {
        const system = addSpy('comblock', { hooks, entityEnter: once(() => world.clear()) });
        spawn('a', A);
        expect(system.frame()).toBe('entityEnter(a)');
        spawn('b', A);
        expect(system.frame()).toBe('entityRemove(a) entityEnter(b) firstUpdate(b) update(b)');
    });

    it('withholds nothing without entityEnter, and reports the removal of all that it has seen', () => {
        const system = addSpy('comblock', {
            hooks: ['entityRemove', 'update'],
            entityRemove: once(() => spawn('n', A)),
        });
        const entity = spawn('a', A);
        spawn('x', A).destroy();
        expect(system.frame()).toBe('update(a)');
        entity.destroy();
        expect(system.frame()).toBe('entityRemove(a) update(n)');
        world.clear();
        expect(system.frame()).toBe('entityRemove(n)');
    });

    it('needs no update', () => {
        const system = addSpy('comblock', { hooks: ['entityEnter'] });
        spawn('a', A);
        expect([system.frame(), system.frame()]).toEqual(['entityEnter(a)', '']);
    });
});
