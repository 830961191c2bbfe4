// What a call must leave alone, and whom it must not tell.
import { ecs } from 'creator-ecs';
import { A, B, C, defineType, Probe, Tag } from './support/components';
import { fail, once } from './support/errors';
import { addSpy } from './support/spies';
import { groupOf, runFrames, spawn, spawnEach, watch, world } from './support/stage';

it('assigning null or undefined to an accessor does nothing', () => {
    const entity = spawn('a', A);
    entity.Alpha = null;
    entity.Alpha = undefined;
    expect(entity.Alpha).toBeInstanceOf(A);
});

it('asking an entity for its ref again makes no new one', () => {
    const entity = spawn('a');
    expect(entity.ref()).toBe(entity.ref());
});

it("the fields of a subclass stay, but for empty ones that are named like a type's accessor", () => {
    class Player extends ecs.Entity {
        constructor() {
            super();
            Object.assign(this, { Level: 1, Pet: null, lastHit: undefined, NotYetRegistered: undefined });
        }
    }
    const own = Object.keys(world.createEntity(Player)).filter((key) => !/^(\$|eid)/.test(key));
    expect(own).toEqual(['Level', 'Pet', 'lastHit']);
});

it('a field that starts as null becomes the accessor of a type that is registered later', () => {
    class Player extends ecs.Entity {
        Later = null;
    }
    const [player, plain] = [world.createEntity(Player), world.createEntity()];
    const Later = ecs.register('Later')(class extends ecs.Comp {});
    expect(player.add(Later)).toBe(player.Later);
    plain.add(Later);
    expect(Object.hasOwn(plain, 'Later')).toBe(false);
});

it('an entity whose reset threw is never handed out again', () => {
    class Brittle extends ecs.Entity {
        reset() {
            fail()();
        }
    }
    const entity = world.createEntity(Brittle);
    expect(() => entity.destroy()).toThrow('boom');
    runFrames(2);
    expect(world.createEntity(Brittle)).not.toBe(entity);
});

it('a component that was set aside comes back although the pool has a spare', () => {
    const entity = spawn('a', C);
    const kept = entity.Gamma;
    spawn('b', C).destroy();
    expect(entity.remove(C, false).add(C)).toBe(kept);
});

it('an instance that comes back from being set aside is held again', () => {
    const mine = new B();
    const [entity, other] = spawnEach('ab');
    entity.add(mine).remove(B, false).add(B);
    expect(() => other.add(mine)).toThrow(/INSTANCE_ATTACHED/);
});

it('an instance puts an end to the component that was set aside in its place', () => {
    const entity = spawn('a', B);
    const kept: Probe = entity.Beta;
    entity.remove(B, false).add(new B()).remove(B);
    expect([kept.resets, kept.ent]).toEqual([1, null]);
});

describe('creating an entity with an instance', () => {
    it("makes it the caller's, and leaves the pool the entity's other components", () => {
        const mine = new B();
        const entity = world.createEntityWithComps(A, mine, C);
        mine.ent = null;
        expect(() => world.createEntityWithComps(A, mine)).toThrow(/INSTANCE_ATTACHED/);
        entity.destroy();
        expect([A, B, C].map((type) => world.pools.size(type) > 0)).toEqual([true, false, true]);
    });

    it('takes it from where it was set aside, also from inside a constructor', () => {
        const first = spawn('a', B);
        const kept = first.Beta;
        first.remove(B, false);
        const Maker = defineType(undefined, () => world.createEntityWithComps(kept));
        world.createEntityWithComps(A, Maker);
        expect(first.add(B)).not.toBe(kept);
    });
});

describe('onChange', () => {
    function changes(matcher: ecs.IMatcher) {
        const log: ecs.ComponentType[] = [];
        world.createGroup(matcher).onChange((_entity, type) => log.push(type));
        return log;
    }

    it('is not told of an instance or a replace that only adds, nor of a tag', () => {
        const log = changes(ecs.anyOf(A, B, C, Tag.Red));
        const entity = spawn('a', Tag.Red);
        entity.add(new B()).replace(A);
        entity.remove(A, false).add(new A());
        entity.add(Tag.Red, true);
        expect(log).toEqual([]);
    });

    it('is told once of an instance that is added again, or that replaces another', () => {
        const [any, all] = [changes(ecs.anyOf(A, B)), changes(ecs.allOf(B))];
        const mine = new B();
        spawn('a', A, B).add(mine).add(mine);
        expect([any, all]).toEqual([[B, B], [B]]);
    });
});

it('replacing a tag that is there is no change', () => {
    const entity = spawn('a', Tag.Red);
    const log = watch(groupOf(Tag.Red));
    entity.add(Tag.Red, true);
    expect(log).toEqual([]);
});

it('onEnter gets the entity and nothing else', () => {
    const observer = jest.fn();
    groupOf(A).onEnter(observer);
    spawn('a', A);
    expect(observer.mock.calls[0]).toHaveLength(1);
});

describe('an observer that changes an entity', () => {
    it('does not hurry the calls that are owed about another', () => {
        const log: string[] = [];
        const other = spawn('b');
        groupOf(A).onEnter(() => (other.add(B), log.push('first')));
        groupOf(A).onEnter(() => log.push('second'));
        spawn('a', A);
        expect(log).toEqual(['first', 'second']);
    });

    it('by way of a third leaves what a waiting observer throws to the outer call', () => {
        const [entity, other] = spawnEach('ab');
        const log: string[] = [];
        groupOf(A).onEnter(() => (other.add(B), log.push('went on')));
        groupOf(A).onEnter(fail('late'));
        groupOf(B).onEnter(once(() => entity.add(C)));
        expect(() => entity.add(A)).toThrow('late');
        expect([log, entity.has(C)]).toEqual([['went on'], true]);
    });

    it.each<[string, (entity: ecs.Entity) => unknown]>([
        ['an instance', (entity) => entity.add(new B())],
        ['a replace', (entity) => entity.replace(B)],
    ])('with %s lets the waiting observers see it as it was', (_, change) => {
        const had: boolean[] = [];
        groupOf(A).onEnter(change);
        groupOf(A).onEnter((entity) => had.push(entity.has(B)));
        spawn('a', A);
        expect(had).toEqual([false]);
    });
});

it('a system that is not told of exits does not keep dead entities from reuse', () => {
    const spy = addSpy('reactive');
    const entity = spawn('a', A);
    spy.frame();
    entity.destroy();
    runFrames(2);
    expect(world.createEntity()).toBe(entity);
});

it("only the types that are leaving an entity can be read meanwhile, and not another entity's", () => {
    const [entity, other] = [spawn('a', Tag.Red), spawn('b')];
    const read: unknown[] = [];
    groupOf(Tag.Red).onExit(() => read.push(entity.Red, entity.Blue, other.Red));
    entity.remove(Tag.Red);
    expect(read).toEqual([Tag.Red, null, null]);
});

it('an instance that is set aside can be attached elsewhere, and so can one that its death let go of', () => {
    const mine = new B();
    const [first, second, third] = spawnEach('abc');
    first.add(mine).remove(B, false);
    second.add(mine).remove(B, false).destroy();
    expect(mine.ent).toBeNull();
    expect(third.add(mine).Beta).toBe(mine);
});

it('an instance that an observer of its removal attaches again stays attached', () => {
    const mine = new B();
    const entity = spawn('a').add(mine);
    groupOf(B).onExit(once(() => entity.add(mine)));
    entity.remove(B);
    expect([entity.Beta === mine, mine.ent === entity]).toEqual([true, true]);
});

it.each([true, false])(
    'a reset that throws on destroy keeps its object out of the pool (set aside: %s)',
    (aside) => {
        const entity = spawn('a', A);
        entity.Alpha.onReset = fail();
        if (aside) entity.remove(A, false);
        expect(() => entity.destroy()).toThrow('boom');
        expect(world.pools.size(A)).toBe(0);
    },
);
