import { ecs } from 'creator-ecs';
import { Inspection } from 'creator-ecs/inspector';

@ecs.register('Coin')
class Coin extends ecs.Comp {}

test.each([
    ['a string', 'shop'],
    ['no name', { components: [Coin] }],
    ['no list', { name: 'Shop', components: 3 }],
    ['a list of other things', { name: 'Shop', components: ['Coin', null] }],
])("a group's own `feature` property that holds %s is no feature", (_, feature) => {
    const world = new ecs.World();
    new ecs.RootSystem(world).add(Object.assign(new ecs.System(), { feature }));
    const inspection = new Inspection(world);
    expect(inspection.systems()[0].children[0].feature).toBeNull();
    expect(inspection.components(world.createEntityWithComps(Coin).eid)).toEqual([
        { name: 'Coin', kind: 'class', feature: null },
    ]);
});
