// The limit for object components: no library, and each system has a ready array of its entities.
import { KINDS } from '../workloads/bullet-hell.mjs';
import { own } from '../workloads/own.mjs';
import { pipeline } from './pipeline.mjs';

const doubleSystem = (entities) => () => {
    for (let i = 0; i < entities.length; i++) {
        const component = entities[i].TYPE;
        component.value = (component.value * 2) & 0xffffff;
    }
};

const swapSystem = (entities) => () => {
    for (let i = 0; i < entities.length; i++) {
        const { FIRST: first, SECOND: second } = entities[i];
        const value = first.value;
        first.value = second.value;
        second.value = value;
    }
};

/** Dead bullets drop out of a kind's list on the way. */
const kindSystem = (list, index) => () => {
    const { items, size } = list;
    let kept = 0;
    for (let i = 0; i < size; i++) {
        const bullet = items[i];
        if (bullet.Life.frames === 0) continue;
        const kind = bullet.firstIndex === index ? bullet.first : bullet.second;
        kind.value = (kind.value + bullet.Position.x) & 0xffff;
        items[kept++] = bullet;
    }
    list.size = kept;
};

/** An array that never shrinks, because shrinking makes the engine reallocate it. */
class List {
    items = [];
    size = 0;
    push(item) {
        this.items[this.size++] = item;
    }
}

class Bullet {
    Position = { x: 0, y: 0 };
    Velocity = { x: 0, y: 0 };
    Life = { frames: 0, marks: 0 };
    first = { value: 0 };
    second = { value: 0 };
    firstIndex = 0;
    tags = 0;
}

function componentOf(entity, name) {
    if (!(entity instanceof Bullet) || name in entity) return entity[name];
    return KINDS[entity.firstIndex] === name ? entity.first : entity.second;
}

export function open() {
    const names = [];
    const entities = [];
    const { run, frame } = pipeline();
    const having = (...required) => entities.filter((entity) => required.every((name) => entity[name]));

    return {
        frame,
        define: (name) => names.push(name),
        spawner(present) {
            // One shape for all entities, with every field inside the object: what a literal gives.
            const blank = JSON.stringify(Object.fromEntries(names.map((name) => [name, null])));
            return () => {
                const entity = JSON.parse(blank);
                for (const name of present) entity[name] = { value: 0 };
                entities.push(entity);
                return entity;
            };
        },
        write: (entity, name, field, value) => (entity[name][field] = value),
        read: (entity, name, field) => componentOf(entity, name)?.[field],

        double: async (name) => run((await own(doubleSystem, { TYPE: name }))(having(name))),
        swap: async (a, b) => run((await own(swapSystem, { FIRST: a, SECOND: b }))(having(a, b))),

        async bulletHell(tally) {
            const live = new List();
            const dead = new List();
            const free = new List();
            const byKind = KINDS.map(() => new List());

            run(function move() {
                const { items, size } = live;
                for (let i = 0; i < size; i++) {
                    const { Position: position, Velocity: velocity } = items[i];
                    position.x += velocity.x;
                    position.y += velocity.y;
                }
            });
            for (const [index, list] of byKind.entries()) run((await own(kindSystem))(list, index));
            run(function age() {
                // The last frame's dead have now left every kind's list.
                while (dead.size > 0) free.push(dead.items[--dead.size]);
                const { items } = live;
                for (let i = live.size - 1; i >= 0; i--) {
                    const bullet = items[i];
                    if (--bullet.Life.frames > 0) continue;
                    items[i] = items[--live.size];
                    dead.push(bullet);
                    tally.expired++;
                    for (let mask = bullet.tags; mask !== 0; mask &= mask - 1) tally.exits++;
                }
            });

            return {
                spawn(x, y, vx, vy, frames, first, second) {
                    const bullet = free.size > 0 ? free.items[--free.size] : new Bullet();
                    bullet.Position.x = x;
                    bullet.Position.y = y;
                    bullet.Velocity.x = vx;
                    bullet.Velocity.y = vy;
                    bullet.Life.frames = frames;
                    bullet.Life.marks = bullet.first.value = bullet.second.value = bullet.tags = 0;
                    bullet.firstIndex = first;
                    live.push(bullet);
                    byKind[first].push(bullet);
                    if (second >= 0) byKind[second].push(bullet);
                    return bullet;
                },
                toggle(bullet, tag) {
                    if ((bullet.tags ^= 1 << tag) & (1 << tag)) bullet.Life.marks++;
                    else tally.exits++;
                },
            };
        },
    };
}
