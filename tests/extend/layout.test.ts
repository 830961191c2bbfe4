import { ecs } from 'creator-ecs';
import {
    captureLayout,
    componentsAt,
    isLocal,
    isLocalType,
    registerWithStorage,
    restoreLayout,
} from 'creator-ecs/extend';
import { keepLocal, load, save } from 'creator-ecs/save';
import { field } from 'creator-ecs/schema';

@ecs.register('Fuel')
class Fuel extends ecs.Comp {
    litres = 0;
}

test('a layout brings entities back by id, and leaves their data to the caller', () => {
    const world = new ecs.World();
    const [first, second] = [1, 2].map(() => world.createEntityWithComps(Fuel));
    const [layout, ref] = [captureLayout(world), first.ref()];
    expect(layout.eids).toEqual([0, 1, 2]);
    first.destroy();
    world.createEntity();
    const write = () => {
        const found: Fuel[] = [];
        componentsAt(world, ecs.typeOf(Fuel), Int32Array.of(1, 2), found);
        found.forEach((fuel, i) => (fuel.litres = 10 + i));
    };
    restoreLayout(world, layout, { call: 'test', keepBelow: Infinity, rewind: false, write });
    expect([ref.get()!.get(Fuel).litres, second.get(Fuel).litres]).toEqual([10, 11]);
    expect(world.listEntities().map((entity) => entity.eid)).toEqual([1, 2]);
    expect(world.createEntity().eid).toBe(4);
});

test('keepLocal marks tags, and classes with their subclasses', () => {
    class Base {}
    const tags = ecs.registerTag()(Object.assign(class {}, { Hovered: 0, Shared: 0 }));
    keepLocal(Base);
    keepLocal(tags.Hovered);
    expect([isLocal(new (class extends Base {})()), isLocal({})]).toEqual([true, false]);
    expect([tags.Hovered, tags.Shared, Fuel].map((type) => isLocalType(ecs.typeOf(type)))).toEqual([
        true,
        false,
        false,
    ]);
    expect(() => keepLocal(undefined as any)).toThrow(/BAD_ARGUMENT/);
});

test('a storage with no column access is saved through its objects', () => {
    class Label {
        @field.string text = '';
    }
    registerWithStorage('Label', () => {
        const labels: Label[] = [];
        const add = (slot: number) => void (labels[slot] = new Label());
        return {
            add,
            addMany: (slots, from, to) => slots.slice(from, to).forEach(add),
            get: (slot) => labels[slot],
            trim() {},
        };
    })(Label);
    const [world, copy] = [new ecs.World(), new ecs.World()];
    world.createEntityWithComp(Label).text = 'kept';
    load(copy, save(world));
    expect(copy.getEntityByEid(1)!.get(Label).text).toBe('kept');
});
