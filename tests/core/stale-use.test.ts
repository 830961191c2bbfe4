// What the core reports to debug mode about entities that are used after their death.
import { ecs } from 'creator-ecs';
import { A, B, Tag, Thing } from './support/components';
import { expectRefusal } from './support/errors';
import { heatUp } from './support/heat';
import { groupOf, names, spawn, world } from './support/stage';

function listen(): string[] {
    const log: string[] = [];
    world.observe({ frameEnd() {} });
    world.observe({
        staleUse: (entity, what) => log.push(`${names([entity])} ${what}`),
        entityRetired: (entity) => log.push(`${names([entity])} retired`),
        componentPooled() {},
    });
    return log;
}

const USES: [string, (entity: Thing) => unknown][] = [
    ['Alpha', (entity) => entity.Alpha],
    ['Beta', (entity) => entity.Beta],
    ['Red', (entity) => entity.get(Tag.Red)],
    ['markChanged', (entity) => entity.markChanged(A)],
    ['remove', (entity) => entity.remove(A)],
    ['destroy', (entity) => entity.destroy()],
];

describe.each([false, true])('with fast accessors: %s', (hot) => {
    beforeEach(() => hot && heatUp(world, [A, B]));

    it('every use of a dead entity is reported by name, and none of a live one', () => {
        const log = listen();
        const entity = spawn('a', A);
        for (const [, use] of USES) use(entity);
        expect(log.splice(0)).toEqual(['a retired']);
        for (const [, use] of USES) use(entity);
        expectRefusal(() => entity.add(A), 'DEAD_ENTITY', 'which is destroyed');
        expect(log).toEqual([...USES.map(([what]) => `a ${what}`), 'a add']);
    });
});

it('an entity that is still being destroyed is not stale', () => {
    const log = listen();
    groupOf(A).onExit((entity) => {
        for (const [, use] of USES) use(entity);
        expectRefusal(() => entity.add(B), 'DEAD_ENTITY');
    });
    spawn('a', A).destroy();
    expect(log).toEqual(['a retired']);
});

it('a replace whose observer destroys the entity is no stale use', () => {
    const log = listen();
    const entity = spawn('a', A);
    world.createGroup(ecs.allOf(A)).onEnter((entered) => entered.destroy());
    entity.replace(A);
    expect(log).toEqual(['a retired']);
});
