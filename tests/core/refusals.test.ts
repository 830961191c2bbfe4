// Refusals that the tests of each topic do not meet: that they come, what they say, and that nothing changes.
import { ecs } from 'creator-ecs';
import { spawnMany } from 'creator-ecs/packed';
import { A, B, C, Tag } from './support/components';
import { expectRefusal } from './support/errors';
import { makeSpy } from './support/spies';
import { groupOf, root, spawn, world } from './support/stage';

class Unknown {}
@ecs.register('Given', false)
class Given {}

describe('a wrong value is described', () => {
    it.each<[unknown, string]>([
        [[1], 'an array'],
        [{}, 'an object'],
        [Object.create(null), 'an object'],
        [new Unknown(), 'an instance of Unknown'],
        [(() => () => {})(), 'a function'],
        ['x'.repeat(60), `"${'x'.repeat(60)}"`],
        ['x'.repeat(61), `"${'x'.repeat(60)}…"`],
    ])('as in case %#', (value: any, text) => {
        expectRefusal(
            () => new ecs.RootSystem(value),
            'BAD_ARGUMENT',
            `new RootSystem(): got ${text}. Pass a World`,
        );
    });

    it('with a hint at import cycles only when it is undefined', () => {
        expect(() => root.add(undefined)).toThrow(/\. An import cycle/);
        expect(() => root.add(null)).toThrow(/\)\.$/);
    });
});

describe('a refusal names its call, and creates nothing', () => {
    it.each<[string, string, () => unknown]>([
        ['createEntity', 'BAD_ARGUMENT', () => world.createEntity(A as any)],
        ['createEntity', 'BAD_ARGUMENT', () => world.createEntity(null)],
        ['createEntity', 'BAD_ARGUMENT', () => world.createEntity({ prototype: new (class {})() } as any)],
        ['new World', 'BAD_ARGUMENT', () => new ecs.World(null)],
        ['new World', 'BAD_ARGUMENT', () => new ecs.World({ name: '' })],
        ['refTo', 'BAD_ARGUMENT', () => world.refTo(0)],
        ['resource', 'BAD_ARGUMENT', () => world.resource(undefined)],
        ['execute', 'BAD_ARGUMENT', () => root.execute(1, 8)],
        ['createComp', 'BAD_ARGUMENT', () => world.createComp(Tag.Red as any)],
        ['register', 'BAD_ARGUMENT', () => ecs.register('Fine')({} as any)],
        ['registerTag', 'BAD_ARGUMENT', () => ecs.registerTag()({} as any)],
        ['registerTag', 'BAD_ARGUMENT', () => ecs.registerTag(Tag as any)],
        ['registerTag', 'ALREADY_REGISTERED', () => ecs.registerTag()(Tag)],
        ['setCapacity', 'BAD_ARGUMENT', () => world.pools.setCapacity(A, -1)],
        ['warm', 'BAD_ARGUMENT', () => world.pools.warm(A, -1)],
        ['size', 'UNREGISTERED_TYPE', () => world.pools.size(Unknown)],
        ['size', 'UNREGISTERED_TYPE', () => world.pools.size(undefined)],
        ['setCapacity', 'UNREGISTERED_TYPE', () => world.pools.setCapacity(Unknown, 1)],
        ['warm', 'UNREGISTERED_TYPE', () => world.pools.warm(Unknown, 1)],
        ['typeOf', 'UNREGISTERED_TYPE', () => ecs.typeOf(Unknown)],
        ['typeOf', 'UNREGISTERED_TYPE', () => ecs.typeOf('0' as any)],
        ['addSingleton', 'UNREGISTERED_TYPE', () => world.addSingleton(undefined)],
        ['createEntityWithComp', 'UNREGISTERED_TYPE', () => world.createEntityWithComp(new Unknown())],
        ['createEntityWithComps', 'UNREGISTERED_TYPE', () => ecs.createEntityWithComps(Unknown)],
        ['createEntityWithComp', 'CANNOT_NEW', () => world.createEntityWithComp(Given)],
        ['createComp', 'CANNOT_NEW', () => world.createComp(Given)],
        ['getSingleton', 'CANNOT_NEW', () => world.getSingleton(Given)],
        ['query', 'BAD_MATCHER', () => world.query(A as any)],
        ['createGroup', 'BAD_MATCHER', () => world.createGroup(A as any)],
    ])('%s: %s, case %#', (call, code, action) => {
        expectRefusal(action, code, `] ${call}(): `);
        expect(world.activeEntityCount()).toBe(0);
    });

    it.each<[string, () => unknown]>([
        ['execute', () => root.execute(1)],
        ['add', () => root.add(makeSpy('execute'))],
        ['resource', () => world.resource(Unknown)],
        ['createEntity', () => world.createEntityWithComp(A)],
    ])('%s, in a disposed world', (call, action) => {
        spawn('a', A).destroy();
        world.dispose();
        expectRefusal(action, 'DISPOSED_WORLD', `] ${call}(): `);
    });

    it('when a world would hold too many entities', () => {
        spawn('a');
        expectRefusal(() => spawnMany(world, 2 ** 24, [Tag.Red]), 'TOO_MANY_ENTITIES', String(2 ** 24));
        expect(world.activeEntityCount()).toBe(1);
    });
});

describe('an instance', () => {
    it.each([Object.freeze, Object.seal, Object.preventExtensions])(
        'that cannot take its ent is refused',
        (lock) => {
            const entity = spawn('a');
            expectRefusal(() => entity.add(lock(new Given())), 'BAD_ARGUMENT', 'add(): ', 'frozen or sealed');
            expect(entity.has(Given)).toBe(false);
        },
    );

    it('with an ent of its own may be sealed, but not frozen', () => {
        const entity = spawn('a');
        const make = () => Object.assign(new Given(), { ent: null });
        expectRefusal(() => entity.add(Object.freeze(make())), 'BAD_ARGUMENT');
        expect(entity.add(Object.seal(make())).get<any>(Given).ent).toBe(entity);
    });

    it('is refused when an observer keeps putting its type back', () => {
        const entity = spawn('a', A);
        groupOf(A).onExit(() => entity.add(A));
        expectRefusal(() => entity.add(new A()), 'NESTED_TOO_DEEPLY', '"Alpha" is added back');
    });
});

describe('addComponents', () => {
    it('adds nothing if one type can only be an instance', () => {
        const entity = spawn('a');
        expectRefusal(() => entity.addComponents(A, Given), 'CANNOT_NEW', 'addComponents()');
        expect(entity.has(A)).toBe(false);
    });

    it('accepts such a type when the entity has it, or has set it aside', () => {
        const given = new Given();
        const entity = spawn('a').add(given).addComponents(A, Given);
        expect(entity.remove(Given, false).addComponents(B, Given).get(Given)).toBe(given);
    });

    it('on a dead entity blames the death', () => {
        const entity = spawn('a');
        entity.destroy();
        expectRefusal(() => entity.addComponents(A, Given), 'DEAD_ENTITY');
    });
});

it('replace keeps an instance that it could not make anew', () => {
    const entity = spawn('a').add(new Given());
    expectRefusal(() => entity.replace(Given), 'CANNOT_NEW', 'replace()');
    expect(entity.has(Given)).toBe(true);
});

describe('an entity subclass', () => {
    it('cannot add components in its constructor', () => {
        class Eager extends ecs.Entity {
            part = this.add(A);
        }
        expectRefusal(() => world.createEntity(Eager), 'DEAD_ENTITY', 'under construction');
    });

    it('that throws before super() leaves new refused', () => {
        const Early = function () {
            throw new Error('early');
        } as any;
        Early.prototype = Object.create(ecs.Entity.prototype);
        expect(() => world.createEntity(Early)).toThrow('early');
        expectRefusal(() => new ecs.Entity(), 'NEW_ENTITY');
    });

    it('cannot have a value in a field that is the accessor of a type', () => {
        class Clashing extends ecs.Entity {
            constructor() {
                super();
                Object.defineProperty(this, 'Gamma', { value: 5, writable: true, enumerable: true });
            }
        }
        expectRefusal(() => world.createEntity(Clashing), 'ACCESSOR_ASSIGNED', C.compName);
    });
});

it.each<[string, () => unknown]>([
    ['createEntity', () => world.createEntity()],
    ['createEntityWithComp', () => world.createEntityWithComp(A)],
    ['createEntityWithComps', () => world.createEntityWithComps(A, B)],
])('an observer that answers each new entity with %s is stopped before the stack is full', (_, create) => {
    world.createGroup(ecs.allOf()).onEnter(create);
    expectRefusal(create, 'NESTED_TOO_DEEPLY', '500 changes');
    expect(world.activeEntityCount()).toBe(500);
});
