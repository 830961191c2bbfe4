// As its README advises for speed: queries made ahead of time, handlers made once, and raw stores.
import { createQuery, createWorld, getStore, trait } from 'koota';
import { KINDS, TAGS } from '../workloads/bullet-hell.mjs';
import { own } from '../workloads/own.mjs';
import { record } from '../workloads/types.mjs';
import { pipeline } from './pipeline.mjs';

const doubleSystem =
    () =>
    ([{ value }], entities) => {
        for (let i = 0; i < entities.length; i++) {
            const id = entities[i].id();
            value[id] = (value[id] * 2) & 0xffffff;
        }
    };

const swapSystem =
    () =>
    ([{ value: first }, { value: second }], entities) => {
        for (let i = 0; i < entities.length; i++) {
            const id = entities[i].id();
            const value = first[id];
            first[id] = second[id];
            second[id] = value;
        }
    };

const kindSystem =
    () =>
    ([{ value }, { x }], entities) => {
        for (let i = 0; i < entities.length; i++) {
            const id = entities[i].id();
            value[id] = (value[id] + x[id]) & 0xffff;
        }
    };

export function open() {
    const world = createWorld();
    const types = {};
    const { run, frame, dropSystems } = pipeline();
    const traitsOf = (names) => names.map((name) => types[name]);

    function overStores(names, handler) {
        const query = createQuery(...traitsOf(names));
        run(() => world.query(query).useStores(handler));
    }
    const addOwn = async (factory, ...names) => overStores(names, (await own(factory))());

    return {
        frame,
        dropSystems,
        close: () => world.destroy(),
        define(name, fields) {
            types[name] = fields.length > 0 ? trait(record(fields, () => 0)) : trait();
        },
        spawner(names) {
            const list = traitsOf(names);
            return () => world.spawn(...list);
        },
        add: (entity, name) => entity.add(types[name]),
        remove: (entity, name) => entity.remove(types[name]),
        destroy: (entity) => entity.destroy(),
        write: (entity, name, field, value) => (getStore(world, types[name])[field][entity.id()] = value),
        read: (entity, name, field) => entity.get(types[name])?.[field],

        double: (name) => addOwn(doubleSystem, name),
        swap: (first, second) => addOwn(swapSystem, first, second),
        count: (names, tally) => overStores(names, (_, entities) => (tally.seen = entities.length)),

        entityCycle(tally) {
            const { B } = types;
            overStores(['A'], (_, entities) => {
                for (let i = 0; i < entities.length; i++) world.spawn(B);
            });
            overStores(['B'], (_, entities) => {
                tally.seen = (tally.seen + entities.length) & 0xffffff;
                for (let i = 0; i < entities.length; i++) entities[i].destroy();
            });
        },

        addRemove(tally) {
            const { B } = types;
            overStores(['A'], (_, entities) => {
                for (let i = 0; i < entities.length; i++) entities[i].add(B);
            });
            overStores(['B'], (_, entities) => {
                tally.seen = (tally.seen + entities.length) & 0xffffff;
                for (let i = 0; i < entities.length; i++) entities[i].remove(B);
            });
        },

        async bulletHell(tally) {
            const { Position, Velocity, Life } = types;
            const kinds = traitsOf(KINDS);
            const tags = traitsOf(TAGS);

            overStores(['Position', 'Velocity'], function move([{ x, y }, { x: vx, y: vy }], entities) {
                for (let i = 0; i < entities.length; i++) {
                    const id = entities[i].id();
                    x[id] += vx[id];
                    y[id] += vy[id];
                }
            });
            for (const name of KINDS) await addOwn(kindSystem, name, 'Position');
            overStores(['Life'], function age([{ frames }], entities) {
                for (let i = 0; i < entities.length; i++) {
                    const entity = entities[i];
                    if (--frames[entity.id()] > 0) continue;
                    entity.destroy();
                    tally.expired++;
                }
            });

            // A trait has no store until the world has met it.
            world.query(Position, Velocity, Life);
            const [position, velocity, life] = [Position, Velocity, Life].map((type) =>
                getStore(world, type),
            );
            for (const tag of tags) {
                world.onAdd(tag, (entity) => void life.marks[entity.id()]++);
                world.onRemove(tag, () => void tally.exits++);
            }

            return {
                spawn(x, y, vx, vy, frames, first, second) {
                    const entity = world.spawn(Position, Velocity, Life, kinds[first]);
                    if (second >= 0) entity.add(kinds[second]);
                    const id = entity.id();
                    position.x[id] = x;
                    position.y[id] = y;
                    velocity.x[id] = vx;
                    velocity.y[id] = vy;
                    life.frames[id] = frames;
                    return entity;
                },
                toggle(entity, index) {
                    const tag = tags[index];
                    if (entity.has(tag)) entity.remove(tag);
                    else entity.add(tag);
                },
            };
        },
    };
}
