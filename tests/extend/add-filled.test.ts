import { ecs } from 'creator-ecs';
import { addFilled } from 'creator-ecs/extend';

@ecs.register('Left')
class Left extends ecs.Comp {
    value = 0;
}
@ecs.register('Right')
class Right extends ecs.Comp {
    value = 0;
}

test('observers hear of the components once all are filled; one that is there is filled and kept', () => {
    const world = new ecs.World();
    const seen = [];
    world
        .createGroup(ecs.allOf(Left))
        .onEnter((entity) => seen.push([entity.get(Left).value, entity.get(Right).value]));
    const entity = world.createEntity();
    addFilled(entity, {
        types: [Left, Right],
        write: (component: Left, index) => (component.value = index + 1),
    });
    const left = entity.get(Left);
    addFilled(entity, { types: [Left], write: (component: Left) => (component.value = 9) });
    expect([seen, left.value, left.ent === entity]).toEqual([[[1, 2]], 9, true]);
});

test('an exception from fill reaches the caller after every type is added; a dead entity is left alone', () => {
    const world = new ecs.World();
    const entity = world.createEntity();
    const fail = () => {
        throw new Error('oops');
    };
    expect(() => addFilled(entity, { types: [Left, Right], write: fail })).toThrow('oops');
    expect(world.query(ecs.allOf(Left, Right))).toHaveLength(1);
    entity.destroy();
    addFilled(entity, { types: [Left], write: fail });
    expect(world.query(ecs.allOf(Left))).toHaveLength(0);
});
