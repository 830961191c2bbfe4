// As its README and errors advise: prefabricated archetypes, typed arrays of the user's own, backward loops
// wherever entities change.
import { World, createEntitySystem } from 'piecs';
import { KINDS, TAGS } from '../workloads/bullet-hell.mjs';
import { own } from '../workloads/own.mjs';
import { record } from '../workloads/types.mjs';
import { BulletColumns } from './bullet-columns.mjs';

const doubleSystem =
    ({ value }) =>
    (ids) => {
        for (let i = 0, length = ids.length; i < length; i++) {
            const id = ids[i];
            value[id] = (value[id] * 2) & 0xffffff;
        }
    };

const swapSystem =
    ({ value: first }, { value: second }) =>
    (ids) => {
        for (let i = 0, length = ids.length; i < length; i++) {
            const id = ids[i];
            const value = first[id];
            first[id] = second[id];
            second[id] = value;
        }
    };

const kindSystem =
    ({ value }, { x }) =>
    (ids) => {
        for (let i = 0, length = ids.length; i < length; i++) {
            const id = ids[i];
            value[id] = (value[id] + x[id]) & 0xffff;
        }
    };

/** Queries in piecs 0.4 go wrong for ids at either end of a 32-bit word, so those are left unused. */
function usableId(world) {
    const id = world.createComponentId();
    return id % 32 === 0 || id % 32 === 31 ? usableId(world) : id;
}

export function open() {
    let world = new World();
    const types = {};
    const idsOf = (names) => names.map((name) => types[name].id);
    const run = (names, execute) =>
        world.registerSystem(createEntitySystem(execute, (query) => query.every(...idsOf(names))));
    const addOwn = async (factory, ...names) =>
        run(names, (await own(factory))(...names.map((n) => types[n])));

    return {
        notes: {
            bulletHell: 'no events: enter and exit are done by hand',
        },
        frame() {
            world.initialize();
            world.update();
        },
        // Systems cannot be removed, so a new scene is a new world.
        dropSystems() {
            world = new World();
            for (const type of Object.values(types)) type.id = usableId(world);
        },
        define(name, fields, capacity) {
            types[name] = { id: usableId(world), ...record(fields, () => new Int32Array(capacity)) };
        },
        spawner(names) {
            const prefab = world.prefabricate(idsOf(names));
            return () => world.createEntity(prefab);
        },
        add: (id, name) => world.addComponent(id, types[name].id),
        remove: (id, name) => world.removeComponent(id, types[name].id),
        destroy: (id) => world.deleteEntity(id),
        write: (id, name, field, value) => (types[name][field][id] = value),
        read: (id, name, field) =>
            world.hasComponent(id, types[name].id) ? types[name][field][id] : undefined,

        double: (name) => addOwn(doubleSystem, name),
        swap: (first, second) => addOwn(swapSystem, first, second),
        count: (names, tally) => run(names, (ids) => (tally.seen = ids.length)),

        entityCycle(tally) {
            const prefab = world.prefabricate(idsOf(['B']));
            run(['A'], (ids, world) => {
                for (let i = 0, length = ids.length; i < length; i++) world.createEntity(prefab);
            });
            run(['B'], (ids, world) => {
                tally.seen = (tally.seen + ids.length) & 0xffffff;
                for (let i = ids.length - 1; i >= 0; i--) world.deleteEntity(ids[i]);
            });
        },

        addRemove(tally) {
            const B = types.B.id;
            world.prefabricate(idsOf(['A', 'B']));
            run(['A'], (ids, world) => {
                for (let i = ids.length - 1; i >= 0; i--) world.addComponent(ids[i], B);
            });
            run(['B'], (ids, world) => {
                tally.seen = (tally.seen + ids.length) & 0xffffff;
                for (let i = ids.length - 1; i >= 0; i--) world.removeComponent(ids[i], B);
            });
        },

        async bulletHell(tally) {
            const columns = new BulletColumns(types, tally);
            const { x, y, vx, vy, frames } = columns;

            // An archetype that piecs 0.4 reaches by a second route joins its queries twice. Prefabricating
            // each one and moving between them with transformEntity avoids that.
            const recipes = [];
            const recipeIndex = (first, second) => first * KINDS.length + (second < 0 ? first : second);
            for (let first = KINDS.length - 1; first >= 0; first--) {
                for (let second = first; second >= 0; second--) {
                    const kinds = new Set([KINDS[first], KINDS[second]]);
                    const byTags = Array.from({ length: 1 << TAGS.length }, (_, mask) => {
                        // Falling ids keep its search of the graph short, and set-up to seconds.
                        const tags = TAGS.filter((_, tag) => mask & (1 << tag)).reverse();
                        return world.prefabricate(idsOf(['Position', 'Velocity', 'Life', ...tags, ...kinds]));
                    });
                    recipes[recipeIndex(first, second)] = recipes[recipeIndex(second, first)] = byTags;
                }
            }
            const recipeOf = new Uint16Array(x.length);

            run(['Position', 'Velocity'], function move(ids) {
                for (let i = 0, length = ids.length; i < length; i++) {
                    const id = ids[i];
                    x[id] += vx[id];
                    y[id] += vy[id];
                }
            });
            for (const name of KINDS) await addOwn(kindSystem, name, 'Position');
            run(['Life'], function age(ids, world) {
                for (let i = ids.length - 1; i >= 0; i--) {
                    const id = ids[i];
                    if (--frames[id] > 0) continue;
                    columns.expire(id);
                    world.deleteEntity(id);
                }
            });

            return {
                spawn(x, y, vx, vy, life, first, second) {
                    const recipe = recipeIndex(first, second);
                    const id = world.createEntity(recipes[recipe][0]);
                    recipeOf[id] = recipe;
                    columns.fill(id, x, y, vx, vy, life, first, second);
                    return id;
                },
                toggle: (id, tag) =>
                    world.transformEntity(id, recipes[recipeOf[id]][columns.toggle(id, tag)]),
            };
        },
    };
}
