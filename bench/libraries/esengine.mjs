// @esengine/ecs-framework, as its typings' examples show: decorated classes, EntitySystem and getComponent.
// The scene is updated directly, without Core's timers and services.
import { Component, ECSComponent, EntitySystem, Matcher, Scene } from '@esengine/ecs-framework';
import { KINDS, TAGS } from '../workloads/bullet-hell.mjs';
import { own } from '../workloads/own.mjs';
import { componentClass } from '../workloads/types.mjs';

const types = {};

const doubleSystem = (Base, Type) =>
    class extends Base {
        process(entities) {
            for (let i = 0; i < entities.length; i++) {
                const component = entities[i].getComponent(Type);
                component.value = (component.value * 2) & 0xffffff;
            }
        }
    };

const swapSystem = (Base, First, Second) =>
    class extends Base {
        process(entities) {
            for (let i = 0; i < entities.length; i++) {
                const first = entities[i].getComponent(First);
                const second = entities[i].getComponent(Second);
                const value = first.value;
                first.value = second.value;
                second.value = value;
            }
        }
    };

const kindSystem = (Base, Kind, Position) =>
    class extends Base {
        process(entities) {
            for (let i = 0; i < entities.length; i++) {
                const kind = entities[i].getComponent(Kind);
                kind.value = (kind.value + entities[i].getComponent(Position).x) & 0xffff;
            }
        }
    };

export function open() {
    const scene = new Scene();
    scene.initialize();
    scene.begin();
    const typesOf = (names) => names.map((name) => types[name]);
    const run = (names, System) => scene.addSystem(new System(Matcher.all(...typesOf(names))));
    const addOwn = async (factory, ...names) =>
        run(names, (await own(factory))(EntitySystem, ...typesOf(names)));
    const runEach = (names, process) =>
        run(
            names,
            class extends EntitySystem {
                process = process;
            },
        );

    return {
        maxEntities: 65_535,
        frame: () => scene.update(),
        dropSystems: () => [...scene.systems].forEach((system) => scene.removeSystem(system)),
        async define(name, fields) {
            types[name] ??= ECSComponent(name)(await componentClass(Component, name, fields));
            scene.componentRegistry.register(types[name]);
        },
        spawner(names) {
            const list = typesOf(names);
            return () => {
                const entity = scene.createEntity('');
                for (const Type of list) entity.addComponent(new Type());
                return entity;
            };
        },
        add: (entity, name) => entity.addComponent(new types[name]()),
        remove: (entity, name) => entity.removeComponentByType(types[name]),
        destroy: (entity) => entity.destroy(),
        write: (entity, name, field, value) => (entity.getComponent(types[name])[field] = value),
        read: (entity, name, field) => entity.getComponent(types[name])?.[field],

        double: (name) => addOwn(doubleSystem, name),
        swap: (first, second) => addOwn(swapSystem, first, second),
        count: (names, tally) => runEach(names, (entities) => (tally.seen = entities.length)),

        entityCycle(tally) {
            const { B } = types;
            runEach(['A'], (entities) => {
                for (let i = 0; i < entities.length; i++) scene.createEntity('').addComponent(new B());
            });
            runEach(['B'], (entities) => {
                tally.seen = (tally.seen + entities.length) & 0xffffff;
                for (let i = entities.length - 1; i >= 0; i--) entities[i].destroy();
            });
        },

        addRemove(tally) {
            const { B } = types;
            runEach(['A'], (entities) => {
                for (let i = 0; i < entities.length; i++) entities[i].addComponent(new B());
            });
            runEach(['B'], (entities) => {
                tally.seen = (tally.seen + entities.length) & 0xffffff;
                for (let i = entities.length - 1; i >= 0; i--) entities[i].removeComponentByType(B);
            });
        },

        async bulletHell(tally) {
            const { Position, Velocity, Life } = types;
            const kinds = typesOf(KINDS);
            const tags = typesOf(TAGS);

            runEach(['Position', 'Velocity'], function move(entities) {
                for (let i = 0; i < entities.length; i++) {
                    const position = entities[i].getComponent(Position);
                    const velocity = entities[i].getComponent(Velocity);
                    position.x += velocity.x;
                    position.y += velocity.y;
                }
            });
            for (const name of KINDS) await addOwn(kindSystem, name, 'Position');
            runEach(['Life'], function age(entities) {
                for (let i = entities.length - 1; i >= 0; i--) {
                    if (--entities[i].getComponent(Life).frames > 0) continue;
                    entities[i].destroy();
                    tally.expired++;
                }
            });
            for (const name of TAGS) {
                class React extends EntitySystem {
                    onAdded(entity) {
                        entity.getComponent(Life).marks++;
                    }
                    onRemoved() {
                        tally.exits++;
                    }
                }
                run([name, 'Life'], React);
            }

            // It rebuilds its index whenever an archetype empties or fills. An idle entity in each archetype
            // that a spawn passes through spares it most of that.
            for (const held of [[], [Position], [Position, Velocity], [Position, Velocity, Life]]) {
                const entity = scene.createEntity('');
                for (const Type of held) entity.addComponent(new Type());
                if (held.includes(Life)) entity.getComponent(Life).frames = 1e9;
            }

            return {
                spawn(x, y, vx, vy, frames, first, second) {
                    const entity = scene.createEntity('');
                    const position = entity.addComponent(new Position());
                    position.x = x;
                    position.y = y;
                    const velocity = entity.addComponent(new Velocity());
                    velocity.x = vx;
                    velocity.y = vy;
                    entity.addComponent(new Life()).frames = frames;
                    entity.addComponent(new kinds[first]());
                    if (second >= 0) entity.addComponent(new kinds[second]());
                    return entity;
                },
                toggle(entity, index) {
                    const Tag = tags[index];
                    if (entity.hasComponent(Tag)) entity.removeComponentByType(Tag);
                    else entity.addComponent(new Tag());
                },
            };
        },
    };
}
