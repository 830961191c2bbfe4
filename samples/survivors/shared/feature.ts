import { defineFeature, Prefabs, service, SpatialGrid } from 'creator-ecs/gameplay';
import definitions from '../prefabs.json';
import { Enemies } from './components';
import { EnemyGrid, PlayerInput, Run, Spawner } from './services';

export const SharedFeature = defineFeature({
    name: 'Shared',
    services: [
        PlayerInput,
        Run,
        Spawner,
        service(Prefabs, () => new Prefabs().load(definitions, 'prefabs.json')),
        service(
            EnemyGrid,
            (world) =>
                new SpatialGrid(Enemies.in(world).group, {
                    cellSize: 24,
                    position: (enemy) => enemy.Position,
                }),
        ),
    ],
});
