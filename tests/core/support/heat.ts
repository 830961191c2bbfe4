import { ecs } from 'creator-ecs';

/** Uses `types` so heavily that `world` switches them to its fast accessors, then removes the crowd. */
export function heatUp(world: ecs.World, types: ecs.CompType<any>[]): void {
    const root = new ecs.RootSystem(world);
    const crowd: ecs.Entity[] = [];
    for (const type of types) world.createGroup(ecs.allOf(type));
    for (let i = 0; i < 300; i++) crowd.push(world.createEntityWithComps(...types));
    const isSlow = (type: ecs.CompType) =>
        typeof type !== 'number' && !Object.hasOwn(crowd[0], type.compName);
    for (let frame = 0; types.some(isSlow); frame++) {
        if (frame === 100) throw new Error('The world did not switch to fast accessors');
        root.execute(0);
    }
    for (const entity of crowd) entity.destroy();
    root.execute(0);
}
