import fc from 'fast-check';
import { ecs } from 'creator-ecs';
import { Prefabs } from 'creator-ecs/gameplay';
import { Inspection, openInspector } from 'creator-ecs/inspector';
import { savesTab } from 'creator-ecs/inspector/saves';
import { capture, restore } from 'creator-ecs/save';
import { group, Position, system, Tags, useScene, Velocity } from '../debug/fixtures';

@ecs.register('Position History')
class PositionHistory extends ecs.Comp {}

@ecs.register('View', false)
class View extends ecs.Comp {}

const scene = useScene();
let inspection: Inspection;
beforeEach(() => (inspection = new Inspection(scene.world)));
afterEach(() => inspection.dispose());

const found = (query = '', options = {}) => inspection.search(query, options).rows.map((row) => row.eid);

describe('search', () => {
    beforeEach(() => {
        for (const types of [
            [Position],
            [Position, Velocity],
            [Position, Tags.Frozen],
            [PositionHistory],
            [],
        ])
            scene.world.createEntityWithComps(...types);
    });

    test.each([
        ['', [1, 2, 3, 4, 5]],
        ['Position', [1, 2, 3]],
        ['POSITION', [1, 2, 3]],
        ['posi', [1, 2, 3, 4]],
        ['"Position History"', [4]],
        ['position, vel', [2]],
        ['Position !Frozen -Velocity', [1]],
        ['Position，！Frozen　＃２', [2]],
        ['#3 5 #99', [3, 5]],
        ['Position !', [1, 2, 3]],
    ])('%j finds %j', (query, eids) => expect(found(query)).toEqual(eids));

    test.each([
        ['Arrow !Fire', [6, 8], []],
        ['arr', [6, 7, 8], []],
        ['Position !arrow', [1, 2, 3], []],
        ['"fire arrow"', [7], []],
        ['Veloci', [2, 9], []],
        ['Vel', [2], []],
        ['Bolt Arrow', [], ['Bolt']],
    ])("%j finds %j by their prefabs' names too", (query, eids, unknownNames) => {
        const prefabs = new Prefabs();
        for (const name of ['Arrow', 'Fire Arrow', 'Veloci']) prefabs.define(name, {});
        for (const name of ['Arrow', 'Fire Arrow', 'Arrow', 'Veloci']) prefabs.spawn(scene.world, name);
        expect([found(query), inspection.search(query).unknownNames]).toEqual([eids, unknownNames]);
        expect(inspection.search('#7').rows[0].prefab).toBe('Fire Arrow');
    });

    test('a word that names no type is reported', () => {
        expect(inspection.search('Position Nope')).toEqual({ total: 0, rows: [], unknownNames: ['Nope'] });
    });

    test('it gives a page of rows with the total, and makes no group', () => {
        expect(inspection.search('Position', { from: 1, maxRows: 1 })).toEqual({
            total: 3,
            rows: [{ eid: 2, components: ['Position', 'Velocity'], prefab: null }],
            unknownNames: [],
        });
        expect(inspection.groups()).toEqual([]);
    });

    test('it can be narrowed to a group', () => {
        scene.world.createGroup(ecs.onlyOf(Position));
        const [{ key, ...rest }] = inspection.groups();
        expect(rest).toEqual({ rules: 'onlyOf(Position)', count: 1 });
        expect(found('', { group: key })).toEqual([1]);
    });

    test('it finds the entities that a restore brings back', () => {
        const snapshot = capture(scene.world);
        inspection.destroy(2);
        scene.world.createEntity();
        expect(found()).toEqual([1, 3, 4, 5, 6]);
        restore(scene.world, snapshot);
        expect(found()).toEqual([1, 2, 3, 4, 5]);
    });

    test('it lists exactly the live entities, oldest first, however slots are reused', () => {
        const world = scene.world;
        fc.assert(
            fc.property(fc.array(fc.nat(50), { maxLength: 12 }), (moves) => {
                for (const move of moves) {
                    if (move === 0) world.pools.trim();
                    else if (move % 2) world.createEntityWithComps(move % 3 ? Position : Velocity);
                    else world.listEntities()[move >> 2]?.destroy();
                }
                const expected = world.listEntities().filter((entity) => entity.has(Position));
                expect(found('Position', { maxRows: 1000 })).toEqual(expected.map((entity) => entity.eid));
            }),
            { seed: 5, numRuns: 200 },
        );
    });
});

test('components and tags are added and removed by name, entities destroyed, and pools follow', () => {
    scene.world.createEntityWithComps(Velocity);
    inspection.addComponent(1, 'Position');
    inspection.addComponent(1, 'Boss');
    inspection.removeComponent(1, 'Velocity');
    expect(inspection.components(1)).toEqual([
        { name: 'Position', kind: 'class', feature: null },
        { name: 'Boss', kind: 'tag', feature: null },
    ]);
    expect(inspection.types().filter((type) => type.count + type.spare > 0)).toEqual([
        { name: 'Position', kind: 'class', feature: null, count: 1, spare: 0 },
        { name: 'Velocity', kind: 'class', feature: null, count: 0, spare: 1 },
        { name: 'Boss', kind: 'tag', feature: null, count: 1, spare: 0 },
    ]);
    inspection.destroy(1);
    expect([inspection.components(1), inspection.matches(1)]).toEqual([null, []]);
});

test.each<[string, () => unknown]>([
    ['UNREGISTERED_TYPE', () => inspection.addComponent(1, 'Nope')],
    ['CANNOT_NEW', () => inspection.addComponent(1, View.compName)],
    ['DEAD_ENTITY', () => inspection.destroy(2)],
    ['DEAD_ENTITY', () => inspection.edit(2, ['Position', 'x'], '1')],
    ['BAD_ARGUMENT', () => inspection.edit(1, 'Position.x' as any, '1')],
    ['BAD_ARGUMENT', () => inspection.edit(1, ['Position', 'x'], 1 as any)],
    ['BAD_ARGUMENT', () => inspection.search('', { from: -1 })],
    ['BAD_ARGUMENT', () => inspection.search('', { group: 'nope' })],
    ['BAD_ARGUMENT', () => inspection.setEnabled(99, true)],
    ['BAD_ARGUMENT', () => new Inspection(scene.root as any)],
    ['BAD_ARGUMENT', () => inspection.search('', { count: 1 } as any)],
    ['BAD_ARGUMENT', () => inspection.fields(1, ['Position'], 0.5)],
    ['BAD_ARGUMENT', () => inspection.setEnabled(inspection.systems()[0].id, 'false' as any)],
    ['BAD_ARGUMENT', () => openInspector(scene.world as any)],
    ['BAD_ARGUMENT', () => openInspector({ world: scene.world } as any)],
    ['BAD_ARGUMENT', () => openInspector({ worlds: [scene.root as any] })],
    ['BAD_ARGUMENT', () => openInspector({ dock: 'top' as any })],
    ['BAD_ARGUMENT', () => openInspector({ collapsed: 'no' as any })],
    ['BAD_ARGUMENT', () => savesTab({ interval: 5 } as any)],
    ['BAD_ARGUMENT', () => savesTab({ maxSnapshots: 0 })],
    ['BAD_ARGUMENT', () => savesTab({ timeline: {} as any })],
    ['NO_DOM', () => openInspector()],
])('misuse is refused with %s (%#)', (code, misuse) => {
    scene.world.createEntityWithComps(Position);
    scene.root.add(system('Move', ecs.allOf()));
    expect(misuse).toThrow(`[${code}]`);
});

test('systems come nested, with their last 120 times and the types that each group filters on', () => {
    let now = 0;
    jest.spyOn(performance, 'now').mockImplementation(() => now);
    const move = system('Move', ecs.allOf(Position).excludeOf(Tags.Frozen), () => (now += scene.world.frame));
    scene.root.add(group('Physics', move, system('Push', ecs.allOf(Velocity, Position))));
    scene.world.createEntityWithComps(Position);
    scene.run(130);

    const [physics] = inspection.systems()[0].children;
    expect(physics.components).toEqual(['Position', 'Frozen', 'Velocity']);
    expect(physics.children).toMatchObject([
        {
            name: 'Move',
            nowMs: 130,
            averageMs: 70.5,
            worstMs: 130,
            runs: 130,
            isUnmatched: false,
            group: { count: 1 },
        },
        { name: 'Push', isUnmatched: true },
    ]);
    expect(physics.children[0].historyMs).toEqual(Array.from({ length: 120 }, (_, i) => 11 + i));

    inspection.setEnabled(physics.id, false);
    scene.run();
    expect(inspection.systems()[0].children[0]).toMatchObject({ isEnabled: false, runs: 130 });
    expect(inspection.matches(1)).toEqual([
        { system: 'Move', isRunning: false, broken: [] },
        {
            system: 'Push',
            isRunning: false,
            broken: [{ rule: 'allOf(Position, Velocity)', lacks: ['Velocity'], has: [] }],
        },
    ]);
});

test("the warnings are debug mode's", () => {
    expect(inspection.warnings()).toBeNull();
    scene.root.add(system('Idle', ecs.allOf())).initDebug();
    scene.run(601);
    expect(inspection.warnings()).toEqual(['Idle saw no match in 600 frames: allOf()']);
});

describe('a pause', () => {
    let log: string[];
    const logger = (name: string) => system(name, ecs.allOf(), () => log.push(name));
    beforeEach(() => {
        log = [];
        scene.world.createEntity();
        scene.root.add(logger('update'));
    });

    test('lets no frame go by, and leaves the root as it was', () => {
        const keys = Object.keys(scene.root);
        inspection.pause();
        scene.run(5);
        expect([log, scene.world.frame, inspection.isPaused]).toEqual([[], 0, true]);
        inspection.resume();
        scene.run();
        expect([log, Object.keys(scene.root)]).toEqual([['update'], keys]);
    });

    test('a step runs one frame of every root and phase, of a root made meanwhile too', () => {
        scene.root.add(logger('late'), ecs.Phase.PostUpdate);
        inspection.pause();
        const second = new ecs.RootSystem(scene.world).add(logger('second'));
        const loop = () => {
            for (let i = 0; i < 4; i++) {
                scene.root.execute(1, ecs.Phase.Update);
                second.execute(1);
                scene.root.execute(1, ecs.Phase.PostUpdate);
            }
        };
        loop();
        inspection.step();
        loop();
        expect(log).toEqual(['update', 'second', 'late']);
    });

    test('a root that a system runs several times does so in a step too', () => {
        const inner = new ecs.RootSystem(scene.world).add(logger('inner'));
        scene.root.add(system('Outer', ecs.allOf(), () => [inner.execute(), inner.execute()]));
        inspection.step();
        scene.run(3);
        expect(log).toEqual(['update', 'inner', 'inner']);
    });

    test('runFrame holds a whole loop, and withoutPause lets a tool through', () => {
        const loop = () => inspection.runFrame(() => [log.push('input'), scene.run(2)]);
        inspection.pause();
        loop();
        inspection.step();
        loop();
        loop();
        inspection.withoutPause(() => scene.run());
        expect(log).toEqual(['input', 'update', 'update', 'update']);
    });

    test('ends when the inspection that began it is disposed, and not with another', () => {
        inspection.pause();
        new Inspection(scene.world).dispose();
        expect(inspection.isPaused).toBe(true);
        inspection.dispose();
        scene.run();
        expect(log).toEqual(['update']);
    });
});
