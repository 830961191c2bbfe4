// As its README advises: queries made once, for...of over a query, and whole entities added in one call.
import { World } from 'miniplex';
import { KINDS, TAGS } from '../workloads/bullet-hell.mjs';
import { own } from '../workloads/own.mjs';
import { record } from '../workloads/types.mjs';
import { pipeline } from './pipeline.mjs';

const doubleSystem = (query) => () => {
    for (const { TYPE: component } of query) component.value = (component.value * 2) & 0xffffff;
};

const swapSystem = (query) => () => {
    for (const { FIRST: first, SECOND: second } of query) {
        const value = first.value;
        first.value = second.value;
        second.value = value;
    }
};

const kindSystem = (query) => () => {
    for (const { TYPE: kind, Position: position } of query) kind.value = (kind.value + position.x) & 0xffff;
};

export function open() {
    const world = new World();
    const blanks = {};
    const { run, frame, dropSystems } = pipeline();
    const connected = (...names) => world.with(...names).connect();
    const addOwn = async (factory, names, ...required) =>
        run((await own(factory, names))(connected(...required)));

    return {
        frame,
        dropSystems,
        define(name, fields) {
            blanks[name] = record(fields, () => 0);
        },
        spawner: (names) => () => {
            const entity = {};
            for (const name of names) entity[name] = { ...blanks[name] };
            return world.add(entity);
        },
        add: (entity, name) => world.addComponent(entity, name, { ...blanks[name] }),
        remove: (entity, name) => world.removeComponent(entity, name),
        destroy: (entity) => world.remove(entity),
        write: (entity, name, field, value) => (entity[name][field] = value),
        read: (entity, name, field) => entity[name]?.[field],

        double: (name) => addOwn(doubleSystem, { TYPE: name }, name),
        swap: (first, second) => addOwn(swapSystem, { FIRST: first, SECOND: second }, first, second),

        count(names, tally) {
            const query = connected(...names);
            run(() => (tally.seen = query.entities.length));
        },

        entityCycle(tally) {
            const withA = connected('A');
            const withB = connected('B');
            run(
                () => {
                    for (let i = withA.size; i > 0; i--) world.add({ B: { value: 0 } });
                },
                () => {
                    tally.seen = (tally.seen + withB.size) & 0xffffff;
                    for (const entity of withB) world.remove(entity);
                },
            );
        },

        addRemove(tally) {
            const withA = connected('A');
            const withB = connected('B');
            run(
                () => {
                    for (const entity of withA) world.addComponent(entity, 'B', { value: 0 });
                },
                () => {
                    tally.seen = (tally.seen + withB.size) & 0xffffff;
                    for (const entity of withB) world.removeComponent(entity, 'B');
                },
            );
        },

        async bulletHell(tally) {
            const moving = connected('Position', 'Velocity');
            const mortal = connected('Life');

            run(function move() {
                for (const { Position: position, Velocity: velocity } of moving) {
                    position.x += velocity.x;
                    position.y += velocity.y;
                }
            });
            for (const name of KINDS) await addOwn(kindSystem, { TYPE: name }, name, 'Position');
            run(function age() {
                for (const entity of mortal) {
                    if (--entity.Life.frames > 0) continue;
                    world.remove(entity);
                    tally.expired++;
                }
            });
            for (const name of TAGS) {
                const tagged = connected(name, 'Life');
                tagged.onEntityAdded.subscribe((entity) => void entity.Life.marks++);
                tagged.onEntityRemoved.subscribe(() => void tally.exits++);
            }

            return {
                spawn(x, y, vx, vy, frames, first, second) {
                    const entity = {
                        Position: { x, y },
                        Velocity: { x: vx, y: vy },
                        Life: { frames, marks: 0 },
                    };
                    entity[KINDS[first]] = { value: 0 };
                    if (second >= 0) entity[KINDS[second]] = { value: 0 };
                    return world.add(entity);
                },
                toggle(entity, index) {
                    const name = TAGS[index];
                    if (entity[name]) world.removeComponent(entity, name);
                    else world.addComponent(entity, name, true);
                },
            };
        },
    };
}
