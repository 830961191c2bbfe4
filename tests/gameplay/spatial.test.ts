import fc from 'fast-check';
import { ecs } from 'creator-ecs';
import { SpatialGrid } from 'creator-ecs/gameplay';
import type { SpatialGridOptions } from 'creator-ecs/gameplay';
import { newGame, Run } from './support';

@ecs.register('At')
class At {
    x = 0;
    y = 0;
    z = 0;
}

type Placed = ecs.Entity & { At: At };
const ids = (entities: ecs.Entity[]) => entities.map((entity) => entity.eid);
const sorted = (entities: ecs.Entity[]) => ids(entities).sort((a, b) => a - b);

function setUp(points: number[][], options: Partial<SpatialGridOptions<Placed>> = {}) {
    const { world, root } = newGame();
    const place = ([x, y, z = 0]: number[]) => {
        const entity = world.createEntityWithComps<Placed>(At);
        Object.assign(entity.At, { x, y, z });
        return entity;
    };
    const entities = points.map(place);
    const group = world.createGroup<Placed>(ecs.allOf(At));
    const grid = new SpatialGrid(group, { cellSize: 10, position: (entity) => entity.At, ...options });
    return { world, root, grid, entities, place };
}

const coordinate = fc.oneof(
    { weight: 10, arbitrary: fc.integer({ min: -60, max: 60 }) },
    { weight: 5, arbitrary: fc.integer({ min: -3e5, max: 3e5 }).map((n) => n / 1000) },
    { weight: 1, arbitrary: fc.constantFrom(2 ** 31 * 10, -(2 ** 32) * 10, 1e18, -1e200, 1e-200, -1e-200) },
);
const point = fc.tuple(coordinate, coordinate);
const distance = fc.oneof(fc.nat(40), fc.constantFrom(0, 0.1, 500, 1e19, Infinity));
const square = (entity: Placed, x: number, y: number) => {
    const [dx, dy] = [entity.At.x - x, entity.At.y - y];
    return dx * dx + dy * dy;
};

test('every query agrees with brute force, at any coordinates and cell size', () => {
    const cellSize = fc.constantFrom(0.3, 1, 10, 1000);
    const points = fc.array(point, { maxLength: 60, size: 'max' });
    const property = fc.property(
        points,
        cellSize,
        point,
        point,
        distance,
        (points, cellSize, [x, y], other, r) => {
            const { grid, entities } = setUp(points, { cellSize });
            const inside = entities.filter((entity) => square(entity, x, y) <= r * r);
            expect(sorted(grid.inRadius(x, y, r))).toEqual(ids(inside));

            const closest = (among: Placed[]) =>
                among.reduce((a, b) => (square(b, x, y) < square(a, x, y) ? b : a), among[0]);
            const isEven = (entity: Placed) => entity.eid % 2 === 0;
            expect(grid.nearest(x, y, r)?.eid).toBe(closest(inside)?.eid);
            expect(grid.nearest(x, y, Infinity, isEven)?.eid).toBe(closest(entities.filter(isEven))?.eid);

            const [minX, maxX] = [x, other[0]].sort((a, b) => a - b);
            const [minY, maxY] = [y, other[1]].sort((a, b) => a - b);
            const boxed = entities.filter(
                ({ At }) => At.x >= minX && At.x <= maxX && At.y >= minY && At.y <= maxY,
            );
            expect(sorted(grid.inRect(minX, minY, maxX, maxY))).toEqual(ids(boxed));

            const pairs: string[] = [];
            grid.pairs(r, (a, b) => pairs.push(sorted([a, b]).join()));
            const expected = entities.flatMap((a, i) =>
                entities
                    .slice(i + 1)
                    .filter((b) => square(a, b.At.x, b.At.y) <= r * r)
                    .map((b) => `${a.eid},${b.eid}`),
            );
            expect(pairs.sort().join(' ')).toBe(expected.sort().join(' '));
        },
    );
    fc.assert(property, { seed: 6, numRuns: 400 });
});

test('the order of results does not depend on what the grid held before', () => {
    const property = fc.property(fc.array(point), fc.array(point, { size: 'large' }), (points, past) => {
        const orders = [[], past].map((earlier) => {
            const { world, grid, place } = setUp(earlier);
            grid.inRadius(0, 0, 1);
            world.clear();
            const entities = points.map(place);
            return grid.inRadius(0, 0, 200).map((entity) => entities.indexOf(entity));
        });
        expect(orders[1]).toEqual(orders[0]);
    });
    fc.assert(property, { seed: 6, numRuns: 40 });
});

test('each system sees the positions as of its first query, without those that have left', () => {
    const { root, grid, entities, place } = setUp([
        [0, 0],
        [1, 0],
        [50, 0],
    ]);
    const seen: number[][] = [];
    const look = () => seen.push(sorted(grid.inRadius(0, 0, 5)));
    const change = () => {
        look();
        entities[0].remove(At);
        entities[2].At.x = 2;
        place([3, 0]);
        look();
        expect(grid.nearest(0, 0)).toBe(entities[1]);
    };
    const moveAndRefresh = () => {
        look();
        entities[1].At.y = 99;
        grid.refresh();
        look();
    };
    root.add(new Run(change)).add(new Run(moveAndRefresh)).execute();
    expect(seen).toEqual([[1, 2], [2], [2, 3, 4], [3, 4]]);
});

test('a visitor of pairs may destroy entities and make queries', () => {
    const { world, grid } = setUp([
        [0, 0],
        [1, 0],
        [2, 0],
        [3, 0],
        [4, 0],
    ]);
    const visits: number[][] = [];
    grid.pairs(9, (a, b) => {
        a.destroy();
        b.destroy();
        grid.refresh();
        visits.push([a.eid, b.eid, grid.inRadius(0, 0, 99).length]);
    });
    expect([visits, world.activeEntityCount()]).toEqual([
        [
            [1, 2, 3],
            [3, 4, 1],
        ],
        1,
    ]);
});

test('a static grid reads positions only after its membership changes', () => {
    const position = jest.fn((entity: Placed) => entity.At);
    const { root, grid, place } = setUp([[0, 0]], { static: true, position });
    root.add(new Run(() => grid.nearest(0, 0)));
    for (let i = 0; i < 3; i++) root.execute();
    expect(position).toHaveBeenCalledTimes(1);
    const added = place([8, 8]);
    expect(grid.nearest(9, 9)).toBe(added);
});

test('the xz plane ignores height, and the given array is refilled', () => {
    const { grid, entities } = setUp(
        [
            [1, 500, 2],
            [1, 2, 500],
        ],
        { plane: 'xz' },
    );
    const out = [entities[1], entities[1], entities[1]];
    expect(grid.inRadius(1, 2, 3, out)).toBe(out);
    expect(ids(out)).toEqual([1]);
});

test('bad positions and queries are refused, and the grid recovers', () => {
    const { grid, entities } = setUp([
        [1, 1],
        [2, NaN],
    ]);
    for (let i = 0; i < 2; i++)
        expect(() => grid.nearest(0, 0)).toThrow(/BAD_POSITION.*entity 2 is at \(2, NaN\)/);
    entities[1].At.y = 2;
    expect(sorted(grid.inRect(-Infinity, -Infinity, Infinity, Infinity))).toEqual([1, 2]);
    const misuses = [
        () => grid.inRadius(NaN, 0, 1),
        () => grid.inRadius(0, 0, -1),
        () => grid.nearest(Infinity, 0),
        () => grid.inRect(1, 0, 0, 1),
        () => grid.pairs(NaN, () => {}),
        () => setUp([], { cellSize: 0 }),
    ];
    for (const misuse of misuses) expect(misuse).toThrow(/BAD_ARGUMENT/);
});
