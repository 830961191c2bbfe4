import { ecs } from 'creator-ecs';
import * as extend from 'creator-ecs/extend';

@ecs.registerTag()
class Kind {
    static Rock = 0;
}

let world;
beforeEach(() => (world = new ecs.World()));

describe('a custom system', () => {
    test('runs on every frame with no filter, and says so when its group is read', () => {
        const log = [];
        class Clock extends ecs.CustomSystem {
            init = () => log.push('init');
            run = () => void log.push(this.dt);
        }
        const clock = new Clock();
        const root = new ecs.RootSystem(world).add(clock);
        root.execute(1);
        root.execute(2);
        expect(log).toEqual(['init', 1, 2]);
        expect(() => clock.group).toThrow(/Clock has no filter/);
    });

    test('reports what its run returns, and keeps its group behind a field of that name', () => {
        class Counter extends ecs.CustomSystem {
            group = 'mine' as never;
            filter = () => ecs.allOf(Kind.Rock);
            run = () => extend.infoOf(this).group.count;
        }
        const counts = [];
        world.observe({ afterRun: (system, count) => system.children || counts.push(count) });
        world.createEntityWithComp(Kind.Rock);
        new ecs.RootSystem(world).add(new Counter()).execute(1);
        expect(counts).toEqual([1]);
    });
});

test("attach hooks run base class first, before the filter, and not for the base's other subclasses", () => {
    const log = [];
    class Base extends ecs.ComblockSystem {
        filter = () => (log.push('filter'), ecs.allOf());
    }
    class Derived extends Base {}
    extend.addAttachHook(Derived, (system, to) => log.push(['derived', to === world]));
    extend.addAttachHook(Base, () => log.push('base'));
    new ecs.RootSystem(world).add(new Derived()).add(new Base());
    expect(log).toEqual(['base', ['derived', true], 'filter', 'base', 'filter']);
});

test('a storage of its own backs get and the accessor, once per world', () => {
    class Names {
        values = [];
        add = (slot) => (this.values[slot] = { slot });
        addMany = (slots, from, to) => slots.subarray(from, to).forEach(this.add);
        get = (slot) => this.values[slot];
        trim = (count) => (this.values.length = Math.min(count, this.values.length));
    }
    const Name = extend.registerWithStorage('Name', () => new Names())(class {});
    const entity = world.createEntityWithComps(Name);
    extend.spawnSlots(world, 2, [Name]);
    expect(entity.Name).toEqual({ slot: extend.slotOf(entity) });
    expect(world.query(ecs.allOf(Name)).map((e) => e.get(Name).slot)).toEqual([1, 2, 3]);
    expect(extend.storageOf(world, Name)).not.toBe(extend.storageOf(new ecs.World(), Name));
    expect(extend.storageOf(world, Kind.Rock)).toBeNull();
});

test('a pinned slot is not reused until it is unpinned', () => {
    const slot = extend.slotOf(world.createEntity());
    extend.pinSlots(world);
    extend.destroyAt(world, slot);
    expect(extend.slotOf(world.createEntity())).not.toBe(slot);
    extend.unpinSlots(world);
    expect(extend.slotOf(world.createEntity())).toBe(slot);
});

test.each([0, -1, 5, 1e9, 0.5, NaN])('slot %p holds nothing', (slot) => {
    world.createEntityWithComp(Kind.Rock);
    extend.destroyAt(world, slot);
    expect([
        extend.entityAt(world, slot),
        extend.eidAt(world, slot),
        extend.hasAt(world, slot, Kind.Rock),
    ]).toEqual([null, 0, false]);
    expect(world.activeEntityCount()).toBe(1);
});

test('the next id and the holder of a singleton are read without making anything', () => {
    const Lone = ecs.register('Lone')(class extends ecs.Comp {});
    const other = world.createEntityWithComps(Lone);
    expect([extend.singletonHolderOf(world, Lone), extend.nextEidOf(world)]).toEqual([null, other.eid + 1]);
    world.getSingleton(Lone);
    expect(extend.singletonHolderOf(world, Lone)).toBe(other);
    other.remove(Lone);
    expect(extend.singletonHolderOf(world, Lone)).toBe(null);
});
