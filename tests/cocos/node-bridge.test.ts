import { ecs } from 'creator-ecs';
import { NodeView, TransformSyncSystem } from 'creator-ecs/cocos';
import { GENERATIONS, loadScripts, withCode } from './support/scripts';

@ecs.register('Place')
class Place extends ecs.Comp {
    x = 0;
    y = 0;
}

@ecs.register('Free')
class Free extends ecs.Comp {}

describe.each(GENERATIONS)('on Creator %s', (_name, generation) => {
    const { cc, nodes, node, prefab } = loadScripts(generation);
    const bullet = prefab();
    let world: ecs.World;
    let scene: any;
    beforeEach(() => {
        world = new ecs.World();
        scene = cc.runScene();
    });
    const spawn = (parent = scene, from: object = bullet) => {
        const entity = world.createEntity();
        return [entity, nodes.spawn(entity, from, parent)] as const;
    };

    describe('spawn', () => {
        test('ties a node and an entity both ways, also from a collider under the node', () => {
            const [entity, made] = spawn();
            expect(made.parent).toBe(scene);
            expect(nodes.nodeOf(entity)).toBe(made);
            expect(nodes.entityOf(made)).toBe(entity);
            expect(nodes.entityOf(node(made))).toBe(entity);
            expect([nodes.entityOf(scene), nodes.entityOf(null), nodes.nodeOf(world.createEntity())]).toEqual(
                [null, null, null],
            );
        });

        test.each<[string, (entity: ecs.Entity) => void]>([
            ['destroyed', (entity) => entity.destroy()],
            ['cleared', (entity) => entity.world.clear()],
            ['stripped of its NodeView', (entity) => entity.remove(NodeView)],
        ])('returns the node to the pool when the entity is %s', (_how, end) => {
            const [entity, made] = spawn();
            end(entity);
            cc.tick();
            expect([made.parent, made.isValid, nodes.entityOf(made)]).toEqual([null, true, null]);
            const { listeners } = cc.counts;
            const [next, reused] = spawn();
            expect(reused).toBe(made);
            expect(nodes.entityOf(made)).toBe(next);
            expect(cc.counts.listeners).toBe(listeners);
        });

        test('keeps a pool for each prefab and each world', () => {
            const [entity, made] = spawn();
            entity.destroy();
            expect(spawn(scene, prefab())[1]).not.toBe(made);
            expect(nodes.spawn(new ecs.World().createEntity(), bullet, scene)).not.toBe(made);
        });

        test('a second spawn swaps the node', () => {
            const [entity, first] = spawn();
            const second = nodes.spawn(entity, bullet, scene);
            expect(scene.children).toEqual([second]);
            expect([nodes.entityOf(first), nodes.entityOf(second)]).toEqual([null, entity]);
        });

        test('activates the copy of an inactive template node', () => {
            const template = node(scene);
            template.active = false;
            expect(spawn(scene, template)[1].activeInHierarchy).toBe(true);
        });

        test('calls unuse and reuse, as NodePool does', () => {
            const calls = [];
            class Handler extends cc.Component {
                reuse = () => calls.push(['reuse', nodes.entityOf(this.node) !== null]);
                unuse = () => calls.push(['unuse', this.node.parent]);
            }
            const handled = prefab(Handler);
            spawn(scene, handled)[0].destroy();
            spawn(scene, handled);
            expect(calls).toEqual([
                ['unuse', null],
                ['reuse', true],
            ]);
        });

        test('an exit observer still finds the node in the scene', () => {
            const seen = [];
            world.createGroup(ecs.allOf(NodeView)).onExit((entity) => seen.push(nodes.nodeOf(entity).parent));
            spawn()[0].destroy();
            expect(seen).toEqual([scene]);
        });

        test('an entity that an enter observer destroys leaves no node in the scene', () => {
            world.createGroup(ecs.allOf(NodeView)).onEnter((entity) => entity.destroy());
            const [, made] = spawn();
            expect(scene.children).toEqual([]);
            expect(spawn()[1]).toBe(made);
        });

        test("another component's reset may spawn while the node is on its way back", () => {
            const [entity, made] = spawn();
            let other: unknown;
            // Registered after NodeView, so it is reset after it.
            entity.add(Free).reset = () => void (other = spawn()[1]);
            entity.destroy();
            expect(scene.children).toEqual([other]);
            expect(spawn()[1]).toBe(made);
        });

        test('the entities of the nodes under a pooled node go with it', () => {
            const [ship, hull] = spawn();
            const turrets = [spawn(hull), spawn(node(hull)), spawn(hull)];
            ship.destroy();
            expect(turrets.map(([entity, made]) => [entity.isAlive, made.parent])).toEqual(
                Array(3).fill([false, null]),
            );
        });

        test('warm fills the pool, and trim destroys its nodes and those that come back later', () => {
            const before = { ...cc.counts };
            nodes.warm(world, bullet, 3);
            nodes.warm(world, bullet, 3);
            const [entity] = spawn();
            expect(cc.counts.instantiated - before.instantiated).toBe(3);
            nodes.trim(world);
            entity.destroy();
            cc.tick();
            expect(cc.counts.nodes).toBe(before.nodes);
        });

        test('a disposed world leaves no node behind', () => {
            const before = cc.counts.nodes;
            spawn();
            spawn()[0].destroy();
            world.dispose();
            cc.tick();
            expect(cc.counts.nodes).toBe(before);
        });
    });

    describe('when the engine destroys a node', () => {
        test('its entity goes at the end of the frame, while the node is still whole', () => {
            const [entity, made] = spawn();
            const child = node(made);
            const seen = [];
            world.createGroup(ecs.allOf(NodeView)).onExit((_, reason) => seen.push(reason, child.isValid));
            made.destroy();
            expect(entity.isAlive).toBe(true);
            cc.tick();
            expect(seen).toEqual(['destroyed', true]);
            expect(spawn()[1].isValid).toBe(true);
        });

        test('so do the entities of its children, active or not', () => {
            const hidden = node(null);
            hidden.active = false;
            hidden.parent = scene;
            spawn(hidden);
            nodes.link(world.createEntity(), node(hidden));
            cc.runScene();
            expect(world.activeEntityCount()).toBe(0);
        });

        test('a node that is on its way out is never handed out again', () => {
            const [first, doomed] = spawn();
            doomed.destroy();
            first.destroy();
            const [second, pooled] = spawn();
            expect(pooled).not.toBe(doomed);
            second.destroy();
            pooled.destroy();
            expect([doomed, pooled]).not.toContain(spawn()[1]);
        });

        test("a child that returns to the pool during its parent's destruction is not reused", () => {
            const [parent, above] = spawn();
            const [child] = spawn(above);
            world.createGroup(ecs.allOf(NodeView)).onExit((entity) => entity === parent && child.destroy());
            above.destroy();
            cc.tick();
            const [, next] = spawn();
            cc.tick();
            expect([next.isValid, next.parent]).toEqual([true, scene]);
        });

        test('an entity that has let go of the node lives on', () => {
            const entity = world.createEntity();
            const placed = node(scene);
            nodes.link(entity, placed);
            entity.remove(NodeView);
            placed.destroy();
            cc.tick();
            expect(entity.isAlive).toBe(true);
        });
    });

    test.each([
        [undefined, true],
        [{ destroyNode: true }, false],
    ])('a node linked with %j outlives its entity: %s', (options, survives) => {
        const entity = world.createEntity();
        const placed = node(scene);
        nodes.link(entity, placed, options);
        entity.destroy();
        cc.tick();
        expect(placed.isValid).toBe(survives);
    });

    test('bad arguments are refused, and change nothing', () => {
        const [owner, taken] = spawn();
        const [dead, pooled] = spawn();
        const entity = world.createEntity();
        dead.destroy();
        const gone = node(scene);
        gone.destroy();
        const released = prefab();
        released.destroy();
        const before = cc.counts.nodes;
        const cases: [() => void, string, string][] = [
            [() => nodes.spawn(entity, null, scene), 'BAD_PREFAB', 'inspector'],
            [() => nodes.spawn(entity, released, scene), 'BAD_PREFAB', 'released'],
            [() => nodes.spawn(entity, {}, scene), 'BAD_PREFAB', 'no node'],
            [() => nodes.spawn(entity, bullet, undefined), 'BAD_NODE', 'parent is undefined'],
            [() => nodes.spawn(entity, bullet, gone), 'BAD_NODE', 'destroyed'],
            [() => nodes.spawn(dead, bullet, scene), 'DEAD_ENTITY', `${dead.eid}`],
            [() => nodes.spawn(new Place() as any, bullet, scene), 'BAD_ARGUMENT', 'an instance of Place'],
            [() => nodes.link(entity, new cc.Component()), 'BAD_NODE', 'not a node'],
            [() => nodes.link(entity, taken), 'NODE_TAKEN', `entity ${owner.eid}`],
            [() => nodes.link(entity, pooled), 'NODE_TAKEN', 'a pool'],
            [() => nodes.warm(world, bullet, Infinity), 'BAD_ARGUMENT', 'warm'],
            [() => nodes.warm(bullet, 3 as any, world as any), 'BAD_ARGUMENT', 'a world'],
            [() => nodes.trim(undefined), 'BAD_ARGUMENT', 'a world'],
            [() => nodes.link(entity, scene, { destroy: true } as any), 'BAD_ARGUMENT', '"destroy"'],
            [() => entity.add(NodeView), 'CANNOT_NEW', 'NodeView'],
        ];
        for (const [misuse, code, words] of cases) expect(misuse).toThrow(withCode(code, words));
        expect([nodes.nodeOf(entity), nodes.entityOf(taken), cc.counts.nodes]).toEqual([null, owner, before]);
    });

    describe('the transform sync', () => {
        function synced(values: object, select?: (component: any) => object) {
            const root = new ecs.RootSystem(world).add(new TransformSyncSystem(Free, select));
            const [entity, made] = spawn();
            const component: any = Object.assign(entity.add(Free), values);
            const writes = () => {
                const before = cc.counts.writes;
                root.execute();
                return cc.counts.writes - before;
            };
            return { entity, made, component, writes };
        }

        test('writes a value when it changes, and only then', () => {
            const rotation = { x: 0, y: 0, z: 0, w: 1 };
            const values = { x: 1, y: 2, z: 3, angle: 4, scaleX: 5, scaleY: 6, scaleZ: 7 };
            const { made, component, writes } = synced({ ...values, rotation });
            expect([writes(), writes()]).toEqual([4, 0]);
            for (const [owner, keys] of [
                [component, Object.keys(values)],
                [rotation, Object.keys(rotation)],
            ]) {
                for (const key of keys) {
                    owner[key] += 10;
                    expect([key, writes(), writes()]).toEqual([key, 1, 0]);
                }
            }
            expect(made).toMatchObject({
                position: [11, 12, 13],
                angle: 14,
                scale: [15, 16, 17],
                rotation: [10, 10, 10, 11],
            });
        });

        test('leaves alone what the component lacks', () => {
            const { made, writes } = synced({ at: { x: 1, y: 2 } }, (component) => component.at);
            made.setPosition(0, 0, 9);
            expect(writes()).toBe(1);
            expect(made).toMatchObject({ position: [1, 2, 9], scale: [1, 1, 1] });
        });

        test('the function may return one object for every entity', () => {
            const shared = { x: 0, y: 0 };
            const { made, writes } = synced({ at: 1 }, ({ at }) => Object.assign(shared, { x: at }));
            const [other, otherNode] = spawn();
            Object.assign(other.add(Free), { at: 2 });
            expect([writes(), writes(), made.position[0], otherNode.position[0]]).toEqual([2, 0, 1, 2]);
        });

        test('writes a reused node again, even with the same values', () => {
            const { entity, made, writes } = synced({ x: 1, y: 2 });
            writes();
            entity.remove(NodeView);
            made.setPosition(50, 50);
            nodes.spawn(entity, bullet, scene);
            writes();
            expect(made.position).toEqual([1, 2, 0]);
        });

        test.each([{}, { x: 1 }, { x: 1, y: 1, scaleX: 2 }, { rotation: 90 }])('refuses %j', (values) => {
            expect(synced(values).writes).toThrow(withCode('NO_TRANSFORM', 'TransformSync(Free)'));
        });
    });
});
