import { allocatesLittle, fasterThan } from '../harness/goals.mjs';
import { digest } from '../workloads/types.mjs';

const POINTS = 5000;
const QUERIES = 1000;
const SIDE = 2048;
const RADIUS = 24;
const CLUSTERS = 8;
const CLUSTER_SIDE = 160;

/** Points that bounce in a box each: the whole field, or that of their cluster. */
function makePoints(clustered, make) {
    let seed = 1;
    const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
    const side = clustered ? CLUSTER_SIDE : SIDE;
    const boxes = Array.from({ length: CLUSTERS }, () => [below(SIDE - side + 1), below(SIDE - side + 1)]);
    return Array.from({ length: POINTS }, (_, i) => {
        const [left, top] = boxes[i % CLUSTERS];
        const motion = { x: left + below(side), y: top + below(side), dx: below(7) - 3, dy: below(7) - 3 };
        return Object.assign(make(), motion, { id: i, left, top, side });
    });
}

function move(points) {
    for (let i = 0; i < points.length; i++) {
        const point = points[i];
        point.x += point.dx;
        point.y += point.dy;
        if (point.x < point.left || point.x > point.left + point.side) point.dx = 0 - point.dx;
        if (point.y < point.top || point.y > point.top + point.side) point.dy = 0 - point.dy;
    }
}

class Point {
    x = 0;
    y = 0;
    dx = 0;
    dy = 0;
    id = 0;
    left = 0;
    top = 0;
    side = 0;
}

async function withGrid(clustered, tally) {
    const { ecs } = await import('creator-ecs');
    const { SpatialGrid } = await import('creator-ecs/gameplay');
    ecs.register('Point')(Point);
    const world = new ecs.World();
    const points = makePoints(clustered, () => world.createEntityWithComp(Point));
    const grid = new SpatialGrid(world.createGroup(ecs.allOf(Point)), {
        cellSize: 32,
        position: (entity) => entity.Point,
    });
    const found = [];
    class Search extends ecs.CustomSystem {
        run() {
            move(points);
            for (let i = 0; i < QUERIES; i++) {
                const { x, y } = points[i];
                grid.inRect(x - RADIUS, y - RADIUS, x + RADIUS, y + RADIUS, found);
                for (let k = 0; k < found.length; k++) tally.sum = (tally.sum + found[k].Point.id) & 0xffffff;
            }
        }
    }
    const root = new ecs.RootSystem(world).add(new Search());
    return () => root.execute(1);
}

/** Flatbush is a static index: its manual has moving data indexed anew. It is spared the entities. */
async function withFlatbush(clustered, tally) {
    const { default: Flatbush } = await import('flatbush');
    const points = makePoints(clustered, () => new Point());
    return () => {
        move(points);
        const index = new Flatbush(POINTS);
        for (let i = 0; i < POINTS; i++) index.add(points[i].x, points[i].y);
        index.finish();
        for (let i = 0; i < QUERIES; i++) {
            const { x, y } = points[i];
            const found = index.search(x - RADIUS, y - RADIUS, x + RADIUS, y + RADIUS);
            for (let k = 0; k < found.length; k++) tally.sum = (tally.sum + points[found[k]].id) & 0xffffff;
        }
    };
}

const gridCase = (name, clustered) => ({
    name,
    modes: ['jit', 'jitless'],
    contenders: ['creator-ecs', 'flatbush'],
    async setup(contender) {
        const tally = { sum: 0 };
        const frame = await (contender === 'flatbush' ? withFlatbush : withGrid)(clustered, tally);
        return { frame, checksum: () => digest([tally.sum]) };
    },
});

export default {
    title: 'Spatial grid',
    description:
        'Each frame 5,000 points move and are indexed, and 1,000 squares of 48 units are searched, each around ' +
        'one of the points; every result is read. The points fill a field of 2,048 units, or 8 clusters of 160.',
    cases: [gridCase('grid_uniform', false), gridCase('grid_clustered', true)],
    goals: [
        fasterThan('grid_uniform', 'creator-ecs', 'flatbush', 5),
        allocatesLittle('grid_uniform', 'creator-ecs'),
    ],
};
