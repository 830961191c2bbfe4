// Class components through the everyday API: systems under a RootSystem, accessors, no hints.
import { ecs } from 'creator-ecs';
import { KINDS } from '../workloads/bullet-hell.mjs';
import { componentClass } from '../workloads/types.mjs';
import { worldKit } from './creator-ecs-world.mjs';

const doubleSystem = (Base, matcher) =>
    class Double extends Base {
        filter() {
            return matcher;
        }
        update(entities) {
            for (let i = 0; i < entities.length; i++) {
                const component = entities[i].TYPE;
                component.value = (component.value * 2) & 0xffffff;
            }
        }
    };

const swapSystem = (Base, matcher) =>
    class Swap extends Base {
        filter() {
            return matcher;
        }
        update(entities) {
            for (let i = 0; i < entities.length; i++) {
                const entity = entities[i];
                const first = entity.FIRST;
                const second = entity.SECOND;
                const value = first.value;
                first.value = second.value;
                second.value = value;
            }
        }
    };

const kindSystem = (Base, matcher) =>
    class Steer extends Base {
        filter() {
            return matcher;
        }
        update(entities) {
            for (let i = 0; i < entities.length; i++) {
                const entity = entities[i];
                const kind = entity.TYPE;
                kind.value = (kind.value + entity.Position.x) & 0xffff;
            }
        }
    };

const classes = {
    prefix: '',
    types: {},
    async register(name, fields) {
        const type = await componentClass(ecs.Comp, name, fields);
        ecs.register(name)(type);
        return type;
    },
};

export function open() {
    const { kit, addOwn, finishBulletHell } = worldKit(classes, ecs.ExecuteSystem);
    const { world, types } = kit;

    return Object.assign(kit, {
        double: (name) => addOwn(doubleSystem, { TYPE: name }, name),
        swap: (first, second) => addOwn(swapSystem, { FIRST: first, SECOND: second }, first, second),

        count(names, tally) {
            class Count extends ecs.ExecuteSystem {
                filter() {
                    return ecs.allOf(...names.map((name) => types[name]));
                }
                update(entities) {
                    tally.seen = entities.length;
                }
            }
            kit.root.add(new Count());
        },

        entityCycle(tally) {
            const { A, B } = types;
            class Create extends ecs.ExecuteSystem {
                filter() {
                    return ecs.allOf(A);
                }
                update(entities) {
                    for (let i = 0; i < entities.length; i++) world.createEntityWithComp(B);
                }
            }
            class Destroy extends ecs.ExecuteSystem {
                filter() {
                    return ecs.allOf(B);
                }
                update(entities) {
                    tally.seen = (tally.seen + entities.length) & 0xffffff;
                    for (let i = 0; i < entities.length; i++) entities[i].destroy();
                }
            }
            kit.root.add(new Create()).add(new Destroy());
        },

        addRemove(tally) {
            const { A, B } = types;
            class Add extends ecs.ExecuteSystem {
                filter() {
                    return ecs.allOf(A);
                }
                update(entities) {
                    for (let i = 0; i < entities.length; i++) entities[i].add(B);
                }
            }
            class Remove extends ecs.ExecuteSystem {
                filter() {
                    return ecs.allOf(B);
                }
                update(entities) {
                    tally.seen = (tally.seen + entities.length) & 0xffffff;
                    for (let i = 0; i < entities.length; i++) entities[i].remove(B);
                }
            }
            kit.root.add(new Add()).add(new Remove());
        },

        async bulletHell(tally) {
            const { Position, Velocity, Life } = types;

            class Move extends ecs.ExecuteSystem {
                filter() {
                    return ecs.allOf(Position, Velocity);
                }
                update(entities) {
                    for (let i = 0; i < entities.length; i++) {
                        const entity = entities[i];
                        const position = entity.Position;
                        const velocity = entity.Velocity;
                        position.x += velocity.x;
                        position.y += velocity.y;
                    }
                }
            }
            class Age extends ecs.ExecuteSystem {
                filter() {
                    return ecs.allOf(Life);
                }
                update(entities) {
                    for (let i = 0; i < entities.length; i++) {
                        const entity = entities[i];
                        if (--entity.Life.frames > 0) continue;
                        entity.destroy();
                        tally.expired++;
                    }
                }
            }

            kit.root.add(new Move());
            for (const name of KINDS) await addOwn(kindSystem, { TYPE: name }, name, 'Position');
            kit.root.add(new Age());
            return finishBulletHell(tally);
        },
    });
}
