import { ecs } from 'creator-ecs';
import { ComponentDriver, NodeView } from 'creator-ecs/cocos';
import { GENERATIONS, loadScripts, withCode } from './support/scripts';

@ecs.register('Counter')
class Counter extends ecs.Comp {}

class Logger extends ecs.ExecuteSystem {
    constructor(
        readonly systemName: string,
        private readonly log: string[],
    ) {
        super();
    }
    filter() {
        return ecs.allOf(Counter);
    }
    update() {
        this.log.push(`${this.systemName} ${this.dt}`);
    }
    onDestroy() {
        this.log.push(`${this.systemName} released`);
    }
}

describe.each(GENERATIONS)('on Creator %s', (_name, generation) => {
    const { cc, nodes, node, prefab, EcsRoot, EcsComponent } = loadScripts(generation);
    const { ccclass, property } = cc._decorator;

    @ccclass
    @ecs.register(`Health${generation}`, false)
    class Health extends EcsComponent {
        @property hp = 1;
        @property tint = new cc.Color();
        @property drops = [];
        @property target = null;
        entityAtLoad: unknown;
        onLoad() {
            this.entityAtLoad = this.ent;
        }
    }

    @ccclass
    @ecs.register(`Armour${generation}`, false)
    class Armour extends EcsComponent {}

    class OwnWorld extends EcsRoot {
        createWorld() {
            return new ecs.World();
        }
    }

    let scene: any;
    let log: string[];
    beforeEach(() => {
        scene = cc.runScene();
        ecs.clear();
        log = [];
    });
    afterAll(() => cc.runScene());
    const addRoot = (Class: any = EcsRoot, parent = scene) => node(parent, Class).getComponent(Class);

    describe('EcsRoot', () => {
        test('runs Update in update, and the later phases in lateUpdate', () => {
            const { root } = addRoot();
            root.add(new Logger('cleanup', log), ecs.Phase.Cleanup)
                .add(new Logger('view', log), ecs.Phase.PostUpdate)
                .add(new Logger('logic', log));
            node(
                scene,
                class extends cc.Component {
                    update = () => log.push('a component');
                },
            );
            ecs.createEntityWithComp(Counter);
            cc.tick(1, 0.5);
            expect(log).toEqual(['logic 0.5', 'a component', 'view 0.5', 'cleanup 0.5']);
        });

        test('makes one frame of a tick when no system runs late', () => {
            const { root, world } = addRoot(OwnWorld);
            root.add(new Logger('logic', log));
            cc.tick(3);
            expect(world.frame).toBe(3);
        });

        test('runs a late system that is added to an empty or a cleared root in mid-game', () => {
            const { root } = addRoot();
            ecs.createEntityWithComp(Counter);
            for (const name of ['first', 'second']) {
                cc.tick();
                root.add(new Logger(name, log), ecs.Phase.Cleanup);
                cc.tick(1, 0.5);
                root.clear();
            }
            expect(log).toEqual(['first 0.5', 'first released', 'second 0.5', 'second released']);
        });

        test('follows its debug switch while the game runs', () => {
            const component = addRoot(OwnWorld);
            component.root.add(new Logger('logic', log));
            const reports = [false, true, false].map((debug) => {
                component.debug = debug;
                cc.tick();
                return component.root.debugReport();
            });
            expect(reports).toEqual(['', expect.stringContaining('logic'), '']);
            expect(EcsRoot.__values__).toContain('debug');
        });

        class Forgetful extends EcsRoot {
            onDestroy() {}
        }

        test.each<[string, unknown, (component: any) => void]>([
            ['its scene goes', EcsRoot, () => cc.runScene()],
            ['it is destroyed on its own', EcsRoot, (component) => component.destroy()],
            ['its scene goes and onDestroy does not call super', Forgetful, () => cc.runScene()],
        ])('releases systems, entities and pooled nodes when %s', (_when, Class, end) => {
            const bullet = prefab();
            const component = addRoot(Class);
            component.root.add(new Logger('logic', log));
            const made = [0, 1].map(() => nodes.spawn(ecs.createEntity(), bullet, component.node));
            nodes.entityOf(made[0]).destroy();
            ecs.createEntity();
            end(component);
            cc.tick(2);
            expect(log).toEqual(['logic released']);
            expect([ecs.activeEntityCount(), cc.counts.listeners, made[0].isValid, made[1].isValid]).toEqual([
                0,
                0,
                false,
                false,
            ]);
            expect(() => component.root).toThrow(withCode('BAD_NODE'));
        });

        test('disposes of a world of its own, and leaves the default world alone', () => {
            const { world } = addRoot(OwnWorld);
            const bystander = ecs.createEntity();
            cc.runScene();
            expect([world.isDisposed, bystander.isAlive]).toEqual([true, true]);
        });

        test('leaves the entities of a shared world to its last root', () => {
            const [lasting, passing] = [addRoot(), addRoot()];
            cc.tick();
            const entity = ecs.createEntity();
            passing.node.destroy();
            cc.tick();
            expect(entity.isAlive).toBe(true);
            lasting.node.destroy();
            cc.tick();
            expect(entity.isAlive).toBe(false);
        });

        test("a system's onDestroy that throws does not keep the entities alive", () => {
            const component = addRoot();
            const broken = new Logger('broken', log);
            broken.onDestroy = () => {
                throw new Error('from onDestroy');
            };
            component.root.add(broken);
            ecs.createEntity();
            expect(() => component.onDestroy()).toThrow('from onDestroy');
            expect(ecs.activeEntityCount()).toBe(0);
        });
    });

    describe('EcsComponent', () => {
        test("the components of a placed node share one entity, which onLoad sees, with the designer's values", () => {
            const placed = node(scene, [Health, { hp: 7 }], Armour);
            const [entity] = ecs.query(ecs.allOf(Health, Armour, NodeView));
            expect(ecs.activeEntityCount()).toBe(1);
            expect(entity.get(Health).hp).toBe(7);
            expect(entity.get(Health).entityAtLoad).toBe(entity);
            expect(nodes.nodeOf(entity)).toBe(placed);
        });

        test("joins the nearest root's world, also one that comes later on its own node", () => {
            const outer = addRoot(OwnWorld);
            const inner = node(outer.node, Health, OwnWorld);
            expect(node(node(outer.node), Health).getComponent(Health).ent.world).toBe(outer.world);
            expect(inner.getComponent(Health).ent.world).toBe(inner.getComponent(OwnWorld).world);
        });

        test('comes and goes on its own', () => {
            const placed = node(scene, Health);
            const entity = nodes.entityOf(placed);
            const armour = placed.addComponent(Armour);
            expect(entity.get(Armour)).toBe(armour);
            armour.destroy();
            cc.tick();
            expect([entity.isAlive, entity.has(Armour), entity.has(Health)]).toEqual([true, false, true]);
        });

        test('a placed node survives ecs.clear() unless destroyNode is set, and can join again', () => {
            const [kept, coin] = [node(scene, Health), node(scene, [Health, { destroyNode: true }])];
            ecs.clear();
            cc.tick();
            expect([kept.isValid, coin.isValid, kept.getComponent(Health).ent]).toEqual([true, false, null]);
            kept.getComponent(Health).joinEntity();
            expect(nodes.entityOf(kept).has(Health)).toBe(true);
        });

        test("a reused prefab brings the designer's values again, and leaves references and shared objects alone", () => {
            const orc = prefab([Health, { hp: 5, tint: new cc.Color(9), drops: [1, 2] }]);
            const red = new cc.Color(255);
            let last: Health;
            for (let life = 0; life < 3; life++) {
                const entity = ecs.createEntity();
                nodes.spawn(entity, orc, scene);
                const health = entity.get(Health);
                expect(health).toBe(last ?? health);
                expect([health.hp, health.tint.r, health.drops, health.target]).toEqual([
                    5,
                    9,
                    [1, 2],
                    life ? scene : null,
                ]);
                health.tint.r = 1;
                health.drops.pop();
                last = Object.assign(health, { hp: 0, tint: red, target: scene });
                entity.destroy();
            }
            expect([red.r, ecs.activeEntityCount()]).toEqual([255, 0]);
        });

        test('a child inside a prefab has an entity of its own in each life', () => {
            const tank = prefab(Armour);
            node(tank.data, [Health, { destroyNode: true }]);
            for (let life = 0; life < 3; life++) {
                const entity = ecs.createEntity();
                const [turret] = nodes.spawn(entity, tank, scene).children;
                expect([nodes.entityOf(turret).has(Health), ecs.activeEntityCount()]).toEqual([true, 2]);
                entity.destroy();
                cc.tick();
                expect([turret.isValid, ecs.activeEntityCount()]).toEqual([true, 0]);
            }
        });

        test("a base class of the game's own behaves alike, through a driver", () => {
            @ccclass
            class Own extends cc.Component {
                @property destroyNode = false;
                ent = null;
                reset = () => driver.reset(this as any);
            }
            const driver = new ComponentDriver(nodes, Own as any);
            @ccclass
            @ecs.register(`Fuel${generation}`, false)
            class Fuel extends Own {
                @property litres = 0;
            }
            const entity = ecs.createEntity();
            nodes.spawn(entity, prefab([Fuel, { litres: 40 }], Armour), scene);
            const fuel = Object.assign(entity.get(Fuel), { litres: 1, destroyNode: true });
            entity.destroy();
            expect([fuel.litres, fuel.destroyNode]).toEqual([40, true]);
            expect(() => driver.join(ecs.defaultWorld, new Armour() as any)).toThrow(
                withCode('BAD_ARGUMENT', 'base class'),
            );
        });

        test('leaves with the node when the entity stays', () => {
            const entity = ecs.createEntity();
            nodes.spawn(entity, prefab(Health), scene);
            nodes.spawn(entity, prefab(Armour), scene);
            expect([entity.has(Health), entity.has(Armour)]).toEqual([false, true]);
        });

        test.each([
            ['UNREGISTERED_TYPE', [class Loose extends EcsComponent {}]],
            ['DUPLICATE_COMPONENT', [Health, class Tough extends Health {}]],
        ])('a prefab is refused with %s, and leaves nothing behind', (code, components) => {
            const faulty = prefab(...components);
            const entity = ecs.createEntity();
            const before = cc.counts.nodes;
            expect(() => nodes.spawn(entity, faulty, scene)).toThrow(withCode(code, 'thing'));
            cc.tick();
            expect([ecs.defaultWorld.listTypes(entity), cc.counts.nodes]).toEqual([[], before]);
        });
    });
});
