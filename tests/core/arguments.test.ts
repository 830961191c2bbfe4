import { ecs } from 'creator-ecs';
import { addToAll, ComponentMap, spawnChunks, spawnMany } from 'creator-ecs/packed';
import { A, Tag } from './support/components';
import { expectRefusal } from './support/errors';
import { world } from './support/stage';

describe('a wrong argument is refused, with the call and the value', () => {
    it.each([
        ['new World()', '"poolEntites"', () => new ecs.World({ poolEntites: false })],
        ['new World()', '"arena"', () => new ecs.World('arena')],
        ['new World()', '7', () => new ecs.World({ name: 7 })],
        ['listTypes()', 'null', () => world.listTypes(null)],
        ['refTo()', 'Infinity', () => world.refTo(Infinity)],
        ['refTo()', '"3"', () => world.refTo('3')],
        ['spawnMany()', `class ${A.compName}`, () => spawnMany(world, 1, A)],
        ['spawnMany()', '10', () => spawnMany(10, [A])],
        ['spawnChunks()', '-1', () => spawnChunks(world, -1, [A], () => {})],
        ['addToAll()', 'Matcher', () => addToAll(ecs.allOf(A), Tag.Red)],
        ['new ComponentMap()', `class ${A.compName}`, () => new ComponentMap(A, world)],
    ])('%s given %s', (call, value, action) => {
        expectRefusal(action, 'BAD_ARGUMENT', call, value);
        expect(world.activeEntityCount()).toBe(0);
    });
});

test('a class of tags, passed in place of a tag, is told apart from an unregistered class', () => {
    for (const action of [() => world.createEntity().add(Tag), () => ecs.allOf(Tag)])
        expectRefusal(action, 'UNREGISTERED_TYPE', 'one of its static fields');
});

test('redefinition is suggested only for a name that it could free', () => {
    expect(() => ecs.register(A.compName)(class {})).toThrow(/allowRedefinition/);
    expect(() => ecs.register('world')(class {})).toThrow(/Choose another\.$/);
});
