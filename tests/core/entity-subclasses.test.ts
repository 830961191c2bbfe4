import { ecs } from 'creator-ecs';
import { COMPILERS, runCompiled } from './support/compile';
import { A, B, defineType, Probe } from './support/components';
import { expectRefusal, fail } from './support/errors';
import { heatUp } from './support/heat';
import { groupOf, runFrames, world } from './support/stage';

class Player extends ecs.Entity {
    Alpha!: Probe;
    lives = 3;
    hurt() {
        return --this.lives;
    }
}

class Bullet extends ecs.Entity {
    Alpha!: Probe;
    hits = 0;
    reset() {
        this.hits = 0;
    }
}

describe('entity subclasses', () => {
    it('are types only when given as a type argument', () => {
        const entity = world.createEntity<Player>();
        expect(entity).not.toBeInstanceOf(Player);
        expect(entity.add(A)).toBe(entity.Alpha);
    });

    it('are real instances when given as an argument', () => {
        const player = world.createEntity(Player);
        expect(player).toBeInstanceOf(Player);
        expect([player.hurt(), player.Alpha]).toEqual([2, null]);
        expect(player.add(A)).toBe(player.Alpha);
        expect(groupOf(A).entity).toBe(player);
        expect(world.getEntityByEid(player.eid)).toBe(player);
    });

    it('start from their constructor when they have no reset of their own', () => {
        class Rocket extends Bullet {
            fuel = 5;
        }
        const player = world.createEntity(Player);
        const rocket = world.createEntity(Rocket);
        player.lives = rocket.fuel = 0;
        world.clear();
        runFrames(2);
        expect([world.createEntity(Player).lives, world.createEntity(Rocket).fuel]).toEqual([3, 5]);
    });

    it('are pooled per class when they define reset', () => {
        const bullet = world.createEntity(Bullet);
        bullet.hits = 4;
        bullet.add(A);
        bullet.destroy();
        runFrames(2);
        expect(world.createEntity()).not.toBe(bullet);
        expect(world.createEntity(Player)).not.toBe(bullet);
        expect(world.createEntity(Bullet)).toBe(bullet);
        expect([bullet.hits, bullet.Alpha, bullet.isAlive]).toEqual([0, null, true]);
    });

    it('follow a switch to fast accessors while alive or pooled', () => {
        const Late = defineType();
        const player = world.createEntity(Player);
        const comp = player.add(Late);
        world.createEntity(Bullet).destroy();
        heatUp(world, [Late]);
        const bullet = world.createEntity(Bullet);
        expect(player[Late.compName]).toBe(comp);
        expect(bullet[Late.compName]).toBeNull();
        expect(bullet.add(Late)).toBe(bullet[Late.compName]);
    });

    it('cannot be made with new', () => {
        expectRefusal(() => new Player(), 'NEW_ENTITY', 'createEntity(');
        expectRefusal(() => new ecs.Entity(), 'NEW_ENTITY', 'createEntity(');
    });

    it('leave nothing behind when the constructor throws', () => {
        class Broken extends ecs.Entity {
            field = fail()();
        }
        const all = groupOf();
        expect(() => world.createEntity(Broken)).toThrow('boom');
        expect([all.count, world.activeEntityCount()]).toEqual([0, 0]);
        expectRefusal(() => new Player(), 'NEW_ENTITY');
    });

    it('may create other entities in the constructor, but not with new', () => {
        class Ship extends ecs.Entity {
            pilot = world.createEntity(Player);
        }
        class Cheat extends ecs.Entity {
            pilot = new Player();
        }
        const ship = world.createEntity(Ship);
        expect(ship.pilot.eid).not.toBe(ship.eid);
        expect(ship.pilot.add(B).ent).toBe(ship.pilot);
        expect([ship.has(B), world.activeEntityCount()]).toEqual([false, 2]);
        expectRefusal(() => world.createEntity(Cheat), 'NEW_ENTITY');
    });

    it('are fully destroyed when their reset throws', () => {
        class Fragile extends ecs.Entity {
            reset() {
                throw new Error('boom');
            }
        }
        const entity = world.createEntity(Fragile);
        entity.add(A);
        expect(() => entity.destroy()).toThrow('boom');
        expect([entity.isAlive, entity.get(A), groupOf(A).count]).toEqual([false, null, 0]);
    });
});

describe.each([0, 300])('accessor fields declared on a subclass, among %i other entities', (crowd) => {
    it.each(COMPILERS)('work in %s', (_name, options) => {
        const game = runCompiled(
            `import { ecs } from 'creator-ecs';
            @ecs.register('Hello') class Hello extends ecs.Comp { reset() {} }
            class Greeter extends ecs.Entity { Hello!: Hello; Late!: object; own = 1; reset() {} }
            const root = new ecs.RootSystem();
            ecs.createGroup(ecs.allOf(Hello));
            for (let i = 0; i < ${crowd}; i++) ecs.createEntityWithComp(Hello);
            root.execute(0);
            const e = ecs.createEntity(Greeter);
            const result: unknown[] = [e.Hello, e.add(Hello) === e.Hello, e.own];
            @ecs.register('Late') class Late extends ecs.Comp {}
            result.push(e.add(Late) === e.Late);
            e.destroy();
            root.execute(0);
            const again = ecs.createEntity(Greeter);
            result.push(again === e, again.Hello, again.Late, again.add(Hello) === again.Hello);
            export { result };`,
            options,
        );
        expect(game.result).toEqual([null, true, 1, true, true, null, null, true]);
    });
});

it.each([ecs.Entity, Bullet])(
    'a subclass whose constructor property names %p stays out of that pool',
    (Base) => {
        class Stray extends (Base as typeof ecs.Entity) {}
        delete Stray.prototype.constructor;
        world.pools.warm(Base, 0);
        world.createEntity(Stray).destroy();
        runFrames(1);
        expect(world.createEntity(Base)).not.toBeInstanceOf(Stray);
    },
);

describe('fields called isAlive and world', () => {
    const fields = { isAlive: false, world: 'forest' };

    it.each([
        ['assigned', (entity) => Object.assign(entity, fields)],
        ['defined', (entity) => Object.defineProperties(entity, Object.getOwnPropertyDescriptors(fields))],
    ])("are the game's own when a subclass has them %s", (_, give) => {
        class Hero extends ecs.Entity {
            constructor() {
                super();
                give(this);
            }
        }
        const hero = world.createEntity(Hero).addComponents(A, B);
        expect([hero.isAlive, hero.world]).toEqual([false, 'forest']);
        expect(ecs.allOf(A).isMatch(hero)).toBe(true);
        Object.assign(hero, { isAlive: true }).destroy();
        expect(ecs.allOf().isMatch(hero)).toBe(false);
        expect(world.activeEntityCount()).toBe(0);
    });

    it.each(Object.keys(fields))('refuse %s on a plain entity', (name) => {
        expectRefusal(() => (world.createEntity()[name] = 1), 'ACCESSOR_ASSIGNED', name);
    });
});
