import { ecs } from 'creator-ecs';
import { registerPacked } from 'creator-ecs/packed';
import { field } from 'creator-ecs/schema';
import { group, Position, system, Tags, useScene, Velocity } from './fixtures';

@registerPacked('Mass')
class Mass {
    @field.f32 kilos = 2;
}

const scene = useScene();
const { debug } = ecs;
beforeEach(() => scene.root.initDebug());

test('the context has the worlds, types, entities, groups, pools and systems by name', () => {
    const moves = [system('Move', ecs.allOf(Position)), system('Move', ecs.allOf(Position))];
    scene.root.add(group('Physics', ...moves));
    const entity = scene.world.createEntityWithComps(Position, Tags.Boss);
    scene.world.createEntityWithComps(Velocity).destroy();

    expect(debug.worlds.map((world) => world.name)).toEqual(['test', 'default']);
    expect(debug.types).toEqual({ Position, Velocity, Frozen: Tags.Frozen, Boss: Tags.Boss, Mass });
    expect(debug.entities).toEqual([{ eid: 1, Position: entity.get(Position), Boss: true }]);
    expect(debug.groups['allOf(Position)'].count).toBe(1);
    expect(debug.pools).toEqual({ Position: 0, Velocity: 1, Mass: 0 });
    expect(Object.keys(debug.systems)).toEqual(['RootSystem', 'Physics', 'Move', "Move'"]);
    class Score {}
    expect(scene.world.resource(Score)).toBe(debug.resources.Score);
    expect(debug.systems["Move'"]).toBe(moves[1]);
});

test('the helpers follow the world that is assigned, until it is disposed', () => {
    const other = new ecs.World();
    other.createEntity();
    debug.world = other;
    expect(debug.list()).toHaveLength(1);
    other.dispose();
    expect(debug.world).toBe(scene.world);
});

test('list prints the fields of the entities that have all the named types, and makes no group', () => {
    scene.world.createEntityWithComps(Position);
    scene.world.createEntityWithComps(Position, Mass, Tags.Frozen).get(Position).x = 3;
    const rows = [
        { eid: 2, components: 'Position Frozen Mass', 'Position.x': 3, 'Position.y': 0, 'Mass.kilos': 2 },
    ];
    expect(debug.list('Position', 'Mass', 'Frozen')).toEqual(rows);
    expect(console.table).toHaveBeenCalledWith(rows);
    expect(scene.world.listGroups()).toEqual([]);
});

test.each([
    [ecs.allOf(Position), 'matches S: allOf(Position).'],
    [
        ecs.allOf(Position, Velocity),
        'does not match S: allOf(Position, Velocity) fails, as it lacks Velocity.',
    ],
    [
        ecs.anyOf(Velocity, Mass),
        'does not match S: anyOf(Velocity, Mass) fails, as it lacks Velocity, lacks Mass.',
    ],
    [ecs.excludeOf(Tags.Frozen, Mass), 'does not match S: excludeOf(Frozen, Mass) fails, as it has Frozen.'],
    [
        ecs.notAllOf(Position, Tags.Frozen),
        'does not match S: notAllOf(Position, Frozen) fails, as it has Position, has Frozen.',
    ],
    [
        ecs.onlyOf(Position, Mass),
        'does not match S: onlyOf(Position, Mass) fails, as it lacks Mass, has Frozen.',
    ],
])('why explains %s', (matcher, answer) => {
    const subject = system('S', matcher);
    scene.root.add(subject);
    const entity = scene.world.createEntityWithComps(Position, Tags.Frozen);
    expect([debug.why(1, 'S'), debug.why(entity, subject)]).toEqual([
        `Entity 1 ${answer}`,
        `Entity 1 ${answer}`,
    ]);
});

test('why says when a matching system is switched off', () => {
    scene.root.add(Object.assign(group('Physics', system('Move', ecs.allOf())), { enabled: false }));
    expect(debug.why(scene.world.createEntity(), 'Move')).toContain('Physics is switched off.');
});

test('an unknown type, entity or system is refused, with the names that there are', () => {
    scene.root.add(group('Physics', system('Move', ecs.allOf())));
    scene.world.createEntity();
    expect(() => debug.list('Positon')).toThrow(
        'debug.list(): got "Positon". Pass one of: Position, Velocity,',
    );
    expect(() => (debug.world = 'test' as any)).toThrow('debug.world(): got "test". Pass a World.');
    expect(() => debug.show(7)).toThrow('debug.show(): got 7. Pass a live entity');
    expect(() => debug.why(1, 'move')).toThrow('debug.why(): got "move". Pass one of: Move.');
});
