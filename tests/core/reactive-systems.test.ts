import { ecs } from 'creator-ecs';
import { A, B, C, Thing } from './support/components';
import { once } from './support/errors';
import { addSpy } from './support/spies';
import { groupOf, matching, runFrames, spawn, spawnEach, world } from './support/stage';

describe('ReactiveSystem', () => {
    it('gets each newcomer once, as does its twin', () => {
        const [first, second] = [
            addSpy('reactive', { update: (entities) => entities.pop() }),
            addSpy('reactive'),
        ];
        const [a] = spawnEach('ab', A);
        a.markChanged(A);
        a.add(A);
        expect([first.frame(), second.take(), first.frame()]).toEqual(['update(ab)', 'update(ab)', '']);
    });

    it.each([
        ['markChanged', (entity: Thing) => entity.markChanged(A)],
        ['a repeated add', (entity: Thing) => entity.add(A)],
        ['replace', (entity: Thing) => entity.replace(A)],
        ['a new instance', (entity: Thing) => entity.add(new A())],
    ])('gets an entity once after %s, if it still matches', (_name, change) => {
        for (const filter of [ecs.allOf(A), ecs.anyOf(A, B), ecs.onlyOf(A)]) {
            const system = addSpy('reactive', { filter });
            const [, b, c, d] = spawnEach('abcd', A);
            system.frame();
            [b, b, c, d].forEach(change);
            c.remove(A);
            d.destroy();
            expect([system.frame(), system.frame()]).toEqual(['update(b)', '']);
            world.clear();
        }
    });

    it('ignores getOrAdd, absent types, and types that its filter does not ask for', () => {
        const system = addSpy('reactive', { filter: ecs.anyOf(A, C).notAllOf(B, C) });
        const entity = spawn('a', A, B);
        const outsider = spawn('b', A, B, C);
        system.frame();
        entity.getOrAdd(A);
        entity.markChanged(B);
        entity.markChanged(C);
        outsider.markChanged(A);
        expect(system.frame()).toBe('');
    });

    it('gets what its own update causes on the next run', () => {
        const update = once((entities: Thing[]) => {
            entities[1].markChanged(A);
            spawn('c', A);
        });
        const system = addSpy('reactive', { update });
        spawnEach('ab', A);
        expect([system.frame(), system.frame(), system.frame()]).toEqual(['update(ab)', 'update(bc)', '']);
    });

    it('does not take a reused object for the entity that it was', () => {
        const system = addSpy('reactive');
        system.enabled = false;
        spawnEach('ab', A);
        world.clear();
        runFrames(2);
        spawn('c', B);
        spawn('d', A);
        system.enabled = true;
        expect(system.frame()).toBe('update(d)');
    });
});

describe('AutoDestroyEntityReactiveSystem', () => {
    it('destroys, after update, those of the batch that still match', () => {
        const update = once((entities: Thing[]) => {
            expect(entities.every((entity) => entity.isAlive)).toBe(true);
            entities[0].remove(A);
            entities[1].destroy();
            spawn('n', A);
        });
        const system = addSpy('autoDestroy', { update });
        spawnEach('abc', A);
        expect([system.frame(), matching(ecs.allOf())]).toEqual(['update(abc)', 'an']);
        expect([system.frame(), matching(ecs.allOf())]).toEqual(['update(n)', 'a']);
    });

    it('destroys its batch, whatever update does to the array', () => {
        const bystander = spawn('x', B);
        addSpy('autoDestroy', { update: (entities) => entities.splice(0, 3, bystander) });
        spawnEach('abc', A);
        runFrames(1);
        expect(matching(ecs.allOf())).toBe('x');
    });

    it('spares one that an observer takes out while the batch is being destroyed', () => {
        addSpy('autoDestroy');
        const [, b] = spawnEach('abc', A);
        groupOf(A).onExit(() => b.remove(A));
        runFrames(1);
        expect(matching(ecs.allOf())).toBe('b');
    });
});

describe.each(['rExecute', 'comblock'] as const)('entityEnter of a %s system', (kind) => {
    it('gets the newcomers, then update gets all, in one run', () => {
        spawn('a', A);
        const [system, twin] = [addSpy(kind), addSpy(kind)];
        expect([system.frame(), twin.take()]).toEqual([
            'entityEnter(a) update(a)',
            'entityEnter(a) update(a)',
        ]);
        spawnEach('bc', A);
        system.group.entity.markChanged(A);
        expect([system.frame(), system.frame()]).toEqual(['entityEnter(bc) update(abc)', 'update(abc)']);
    });

    it('may remove the filtered component, which keeps those entities from update', () => {
        const system = addSpy(kind, { entityEnter: (entities) => entities[0].remove(A) });
        spawn('a', A);
        expect(system.frame()).toBe('entityEnter(a)');
        spawnEach('bc', A);
        expect(system.frame()).toContain('entityEnter(bc) update(c)');
    });

    it('withholds from update the newcomers that it causes', () => {
        const entityEnter = once((entities: Thing[]) => {
            spawn('n', A);
            entities[0].replace(A);
        });
        const system = addSpy(kind, { entityEnter });
        spawnEach('ab', A);
        expect(system.frame()).toBe('entityEnter(ab) update(b)');
        expect(system.frame()).toContain('entityEnter(na) update(bna)');
    });

    it('skips update when every match is withheld', () => {
        const system = addSpy(kind, { entityEnter: (entities) => entities[0].replace(A) });
        spawn('a', A);
        expect(system.frame()).toBe('entityEnter(a)');
    });
});
