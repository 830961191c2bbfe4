import { ecs } from 'creator-ecs';
import { forEachEid } from 'creator-ecs/packed';
import { freshLibrary } from './support/compile';
import { A } from './support/components';
import { expectRefusal } from './support/errors';
import { world } from './support/stage';

const other = freshLibrary();
// The first type of each copy has the same id.
const Theirs = other.register('Theirs')(class extends other.Comp {});

describe('what comes from a second copy of the library is refused as such', () => {
    it.each([
        ['a class to add', (entity) => entity.add(Theirs)],
        ['an instance to add', (entity) => entity.add(new Theirs())],
        ['a class to test', (entity) => entity.has(Theirs)],
        ['a class to get', (entity) => entity.get(Theirs)],
        ['a class to remove', (entity) => entity.remove(Theirs)],
        ['a class to match', () => ecs.allOf(Theirs)],
    ])('%s', (_, action) => {
        const entity = world.createEntityWithComps(A);
        expect(Theirs.tid).toBe(A.tid);
        expectRefusal(() => action(entity), 'UNREGISTERED_TYPE', 'second copy');
        expect(world.listTypes(entity)).toEqual([ecs.typeOf(A)]);
    });

    it.each([
        ['a world', 'BAD_ARGUMENT', () => new ecs.RootSystem(other.defaultWorld)],
        ['a system', 'BAD_ARGUMENT', () => new ecs.RootSystem(world).add(new other.System())],
        ['an entity', 'BAD_ARGUMENT', () => world.listTypes(other.createEntity())],
        ['a group', 'BAD_ARGUMENT', () => forEachEid(other.createGroup(other.allOf()), () => {})],
        ['a matcher', 'BAD_MATCHER', () => world.query(other.allOf())],
    ])('%s', (_, code, action) => expectRefusal(action, code, 'second copy'));
});

test("this copy's own objects are not blamed on another", () => {
    expect(() => new ecs.RootSystem(world.createEntity())).toThrow(/or nothing\.$/);
});
