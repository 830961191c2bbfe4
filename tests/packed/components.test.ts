import { ecs } from 'creator-ecs';
import { ComponentMap, forEachEid, registerPacked, spawnMany } from 'creator-ecs/packed';
import { field } from 'creator-ecs/schema';
import { Label, Mark, refusal, Speed, Spot } from './fixtures';

let world;
beforeEach(() => (world = new ecs.World()));

describe('a packed component', () => {
    test('shares an entity with a class component and a tag, and reads like one', () => {
        const entity = world.createEntityWithComps(Spot, Label, Mark.Red);
        entity.Spot.x = 4;
        expect(entity.get(Spot)).toBe(entity.Spot);
        expect(entity.Spot).toBeInstanceOf(Spot);
        expect([entity.Spot.sum(), entity.Spot.ent, entity.Speed]).toEqual([2, entity, null]);
        expect(world.query(ecs.onlyOf(Spot, Label, Mark.Red))).toEqual([entity]);
    });

    test('is not shared between entities or worlds', () => {
        const spots = [world, world, new ecs.World()].map((w) => w.createEntityWithComp(Spot));
        spots.forEach((spot, i) => (spot.y = i));
        expect(spots.map((spot) => spot.y)).toEqual([0, 1, 2]);
    });

    test('starts at its defaults however it is added to a used slot', () => {
        const ways = [
            () => world.createEntity().add(Spot),
            () => world.createEntityWithComp(Spot),
            () => world.createEntityWithComps(Spot).Spot,
            () => (spawnMany(world, 1, [Spot]), world.query(ecs.allOf(Spot))[0].Spot),
        ];
        for (const way of ways.concat(ways)) {
            const spot = way();
            expect([spot.x, spot.y]).toEqual([1.5, -2]);
            spot.x = spot.y = 9;
            spot.ent.destroy();
        }
    });

    test('keeps its data on a second add, and loses it on replace', () => {
        const entity = world.createEntity();
        entity.add(Spot).x = 3;
        expect(entity.add(Spot).x).toBe(3);
        expect(entity.replace(Spot).x).toBe(1.5);
    });

    test.each(['remove', 'destroy'])('can be read by an exit observer on %s, and is null after', (how) => {
        const entity = world.createEntityWithComps(Spot);
        const seen = [];
        entity.Spot.x = 8;
        world.createGroup(ecs.allOf(Spot)).onExit((e) => seen.push(e.Spot.x, e.has(Spot)));
        entity[how](Spot);
        expect([...seen, entity.Spot]).toEqual([8, false, null]);
    });

    test('works on a real entity subclass that declares it as a field', () => {
        class Ship extends ecs.Entity {
            constructor() {
                super();
                Object.defineProperty(this, 'Spot', { writable: true, enumerable: true, configurable: true });
            }
        }
        const ship = world.createEntity(Ship);
        expect(ship.Spot).toBeNull();
        expect(ship.add(Spot)).toBe(ship.Spot);
    });

    test('stores each width as its typed array does, with inherited fields', () => {
        enum Side {
            Left = -1,
            Right = 1,
        }
        @registerPacked('Wide')
        class Wide extends Spot {
            @field.u8 byte = 0;
            @field.bool on = true;
            @field.enum(Side) side;
        }
        const wide = world.createEntityWithComp(Wide);
        expect([wide.on, wide.side, wide.y]).toEqual([true, Side.Left, -2]);
        Object.assign(wide, { byte: 257, on: false, x: 0.1 });
        expect([wide.byte, wide.on, wide.x]).toEqual([1, false, Math.fround(0.1)]);
    });

    test('is refused as an instance', () => {
        const entity = world.createEntity();
        expect(() => entity.add(new Spot())).toThrow(refusal('BAD_ARGUMENT', '"Spot"'));
        expect(() => world.createComp(Spot)).toThrow(refusal('BAD_ARGUMENT', '"Spot"'));
        expect(entity.has(Spot)).toBe(false);
    });
});

describe('registerPacked refuses, and leaves the name free for', () => {
    class Text {
        @field.string text = '';
    }
    class Bare {
        loose = 0;
    }
    class Resets {
        reset() {}
    }
    class Mistyped {
        @field.f32 size = 'big';
    }
    test.each([
        [Text, '"text"'],
        [Bare, '"loose"'],
        [Resets, 'reset()'],
        [Mistyped, '"size"'],
    ])('%p', (Class, culprit) => {
        expect(() => registerPacked('Refused')(Class)).toThrow(refusal('NOT_PACKABLE', culprit));
        expect(ecs.findType('Refused')).toBeUndefined();
    });
});

describe.each([Speed, Label])('a map of %p', (Type) => {
    test('adds, finds and removes by entity or by id', () => {
        const map = new ComponentMap<object>(world, Type);
        const entity = world.createEntity();
        expect([map.has(entity), map.get(entity.eid)]).toEqual([false, null]);
        const component = map.add(entity.eid);
        expect(map.get(entity)).toBe(component);
        expect(entity.get(Type)).toBe(component);
        expect([map.has(entity.eid), map.group.count]).toEqual([true, 1]);
        map.remove(entity.eid);
        expect(entity.has(Type)).toBe(false);
    });

    test("never reaches the entity that took a dead one's slot", () => {
        const map = new ComponentMap<object>(world, Type);
        const dead = world.createEntityWithComps(Type);
        dead.destroy();
        const heir = world.createEntityWithComps(Type);
        for (const target of [dead, dead.eid]) {
            map.remove(target);
            expect([map.has(target), map.get(target)]).toEqual([false, null]);
            expect(() => map.add(target)).toThrow(refusal('DEAD_ENTITY', `entity ${dead.eid}`));
        }
        expect(heir.has(Type)).toBe(true);
    });

    test('refuses an entity of another world', () => {
        const map = new ComponentMap<object>(world, Type);
        expect(() => map.add(new ecs.World().createEntity())).toThrow(refusal('WRONG_WORLD'));
    });
});

test('forEachEid goes in group order and skips those that leave', () => {
    spawnMany(world, 4, [Spot]);
    const seen = [];
    forEachEid(world.createGroup(ecs.allOf(Spot)), (eid) => {
        seen.push(eid);
        if (eid === 1) world.getEntityByEid(3).destroy();
    });
    expect(seen).toEqual([1, 2, 4]);
});
