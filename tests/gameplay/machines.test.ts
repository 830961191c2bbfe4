import { ecs } from 'creator-ecs';
import { bind, defineAspect, defineMachine, Prefabs } from 'creator-ecs/gameplay';
import { formerly, load, migrate, saveJson } from 'creator-ecs/save';
import { newGame } from './support';

const log: string[] = [];
/** What to do, once, when an entry such as '+Walk' is logged. */
const hooks = new Map<string, (entity: ecs.Entity) => unknown>();

function actions(name: string) {
    const note = (entry: string) => (entity: ecs.Entity) => {
        const hook = hooks.get(entry);
        log.push(entry);
        hooks.delete(entry);
        hook?.(entity);
    };
    return { enter: note(`+${name}`), exit: note(`-${name}`), update: note(name) };
}

const Guard = defineMachine('Guard', {
    initial: 'Patrol',
    states: {
        Patrol: { ...actions('Patrol'), initial: 'Walk', on: { noise: 'Alert', hit: 'Stunned' } },
        Walk: { ...actions('Walk'), parent: 'Patrol', after: { seconds: 2, to: 'Rest' } },
        Rest: { ...actions('Rest'), parent: 'Patrol', on: { noise: 'Walk' } },
        Alert: actions('Alert'),
        Stunned: actions('Stunned'),
    },
});
const Lamp = defineMachine('Lamp', { initial: 'length', states: { length: {}, On: {} } });

const taken = () => log.splice(0).join(' ');
const typesOf = (entity: ecs.Entity) =>
    entity.world
        .listTypes(entity)
        .map((type) => type.name)
        .join(' ');

function setUp() {
    const { world, root } = newGame();
    const entity = world.createEntity();
    root.add(Guard.createSystem());
    Guard.start(entity);
    expect(log.slice(-2)).toEqual(['+Patrol', '+Walk']);
    taken();
    return { world, root, entity };
}

test('a transition leaves and enters only the states that differ, and tags follow', () => {
    const { world, entity } = setUp();
    const patrolling = world.createGroup(ecs.allOf(Guard.tag('Patrol')));
    Guard.go(entity, 'Rest');
    expect([taken(), typesOf(entity)]).toEqual(['-Walk +Rest', 'Guard Guard.Patrol Guard.Rest']);
    Guard.go(entity, 'Patrol');
    expect([taken(), patrolling.count]).toEqual(['-Rest -Patrol +Patrol +Walk', 1]);
    Guard.go(entity, 'Alert');
    expect([taken(), patrolling.count, Guard.stateOf(entity)]).toEqual(['-Walk -Patrol +Alert', 0, 'Alert']);
    Guard.stop(entity);
    expect([taken(), typesOf(entity), Guard.stateOf(entity)]).toEqual(['-Alert', '', null]);
});

test('updates run from the outside in, until one makes a transition, and time moves a state on', () => {
    const { root, entity } = setUp();
    root.execute(1);
    root.execute(1);
    expect(taken()).toBe('Patrol Walk Patrol Walk -Walk +Rest');
    hooks.set('Patrol', () => Guard.go(entity, 'Alert'));
    root.execute(1);
    expect(taken()).toBe('Patrol -Rest -Patrol +Alert');
});

test('a trigger takes the innermost transition, and is ignored where there is none', () => {
    const { entity } = setUp();
    Guard.go(entity, 'Rest');
    const states = ['noise', 'noise', 'hit'].map(
        (name) => (Guard.trigger(entity, name), Guard.stateOf(entity)),
    );
    expect(states).toEqual(['Walk', 'Alert', 'Alert']);
});

test('pop returns to the pushed state with its time', () => {
    const { root, entity } = setUp();
    root.execute(1.5);
    Guard.push(entity, 'Alert');
    Guard.push(entity, 'Stunned');
    root.execute(10);
    Guard.pop(entity);
    Guard.pop(entity);
    expect(entity.get(Guard.component)).toMatchObject({ state: 'Walk', time: 1.5, stack: [] });
    expect(() => Guard.pop(entity)).toThrow(/BAD_STATE_STACK.*empty/);
    expect(() => Array.from({ length: 1001 }, () => Guard.push(entity, 'Alert'))).toThrow(/holds 1000/);
});

test('a transition asked for by an action waits for the present one', () => {
    const { entity } = setUp();
    hooks.set('-Walk', () => Guard.go(entity, 'Stunned'));
    Guard.go(entity, 'Alert');
    expect(taken()).toBe('-Walk -Patrol +Alert -Alert +Stunned');
});

test.each(['-Walk', '-Patrol', '+Alert'])(
    'a throw, destroy or removal at %s leaves nothing half done',
    (at) => {
        const typesAfter = (hook: (entity: ecs.Entity) => unknown) => {
            const { entity } = setUp();
            hooks.set(at, hook);
            try {
                Guard.go(entity, 'Alert');
                return typesOf(entity);
            } catch (error) {
                return `${(error as Error).name}: ${typesOf(entity)}`;
            }
        };
        expect(typesAfter(() => JSON.parse('{'))).toBe('SyntaxError: Guard Guard.Alert');
        expect(typesAfter((entity) => entity.destroy())).toBe('');
        expect(typesAfter((entity) => entity.remove(Guard.component))).toBe('');
    },
);

test('several machines share an entity, and a prefab or an edit chooses the state', () => {
    const { world, root } = newGame();
    const prefabs = new Prefabs().define('Sentry', { components: { Guard: { state: 'Rest' }, Lamp: true } });
    const entity = prefabs.spawn(world, 'Sentry');
    root.add(Guard.createSystem()).add(Lamp.createSystem()).execute();
    expect([Guard.stateOf(entity), Lamp.isIn(entity, 'length')]).toEqual(['Rest', true]);
    entity.get(Lamp.component).state = 'On';
    root.execute();
    expect(typesOf(entity)).toBe('ecs.FromPrefab Guard Guard.Patrol Guard.Rest Lamp Lamp.On');
    entity.get(Lamp.component).state = 'Broken' as any;
    expect(() => root.execute()).toThrow(/UNKNOWN_STATE.*"Lamp" of entity 1 has no state "Broken"/);
});

test('a state that the machine lacks is refused where the data comes in', () => {
    const { world } = setUp();
    const prefabs = new Prefabs().define('Sentry', { components: { Guard: true } });
    for (const Guard of [{ state: 'Rset' }, { stack: ['Rset'] }]) {
        const message = /Guard\.st.* must be one of .*"Rest".* but is "Rset"/;
        expect(() => prefabs.define('Bad', { components: { Guard } })).toThrow(message);
        expect(() => prefabs.spawn(world, 'Sentry', { Guard })).toThrow(message);
    }
    const file = JSON.parse(
        saveJson(world)
            .replace('"state":"Walk"', '"state":"Run"')
            .replace('"state": "Walk"', '"state": "Run"'),
    );
    delete file.checksum;
    expect(() => load(world, JSON.stringify(file))).toThrow(/Guard\.state.*"Run"/);
});

test('a save from before a state was renamed loads through a migration', () => {
    const Door = defineMachine('Door', { initial: 'Shut', states: { Shut: {} } });
    const { world } = newGame();
    Door.start(world.createEntity());
    const file = JSON.parse(saveJson(world).replace(/Shut/g, 'Closed'));
    delete file.checksum;
    migrate((fields) => ({ ...fields, state: 'Shut', entered: 'Shut' }))(Door.component);
    formerly('Door.Closed')(Door.tag('Shut'));
    load(world, JSON.stringify(file));
    const door = world.getEntityByEid(1);
    expect([Door.stateOf(door), Door.isIn(door, 'Shut')]).toEqual(['Shut', true]);
});

test('a transition marks the component changed, so that a binding follows the state', () => {
    const { root, entity } = setUp();
    const shown: string[] = [];
    bind(entity, Guard.component, 'state', (state) => shown.push(state));
    root.execute(2);
    Guard.trigger(entity, 'hit');
    root.execute(0);
    expect(shown).toEqual(['Walk', 'Rest', 'Stunned']);
});

test('a machine with an aspect types its entities, and updates only those that match', () => {
    @ecs.register('Fuel')
    class Fuel {
        litres = 5;
    }
    const Engine = defineMachine('Engine', {
        aspect: defineAspect('Fuelled', { required: { Fuel } }),
        initial: 'On',
        states: { On: { update: (car, dt) => (car.Fuel.litres -= dt) } },
    });
    const { world, root } = newGame();
    const [car, wreck] = [
        world.createEntityWithComps(Fuel, Engine.component),
        world.createEntityWithComps(Engine.component),
    ];
    root.add(Engine.createSystem()).execute(2);
    expect([car.get(Fuel).litres, Engine.stateOf(car), Engine.stateOf(wreck)]).toEqual([3, 'On', null]);
});

test('misuse is refused by name', () => {
    const { world, entity } = setUp();
    expect(() => Guard.go(entity, 'Fly' as any)).toThrow(/UNKNOWN_STATE.*"Fly"/);
    expect(() => Guard.trigger(entity, 'nois')).toThrow(/"nois"/);
    for (const call of [Guard.stop, Guard.stateOf, Guard.isIn])
        expect(() => call.call(Guard, null, 'Walk')).toThrow(/BAD_ARGUMENT.*an entity/);
    expect(() => Guard.go(world.createEntity(), 'Alert')).toThrow(/MACHINE_NOT_STARTED/);
    const Loop: any = defineMachine('Loop', {
        initial: 'A',
        states: { A: { enter: (e) => Loop.go(e, 'A') } },
    });
    expect(() => Loop.start(entity)).toThrow(/NESTED_TOO_DEEPLY/);
});

test.each<[object, RegExp]>([
    [{ B: {} }, /initial state is "A", which is no state/],
    [{ A: { parent: 'B' }, B: { parent: 'A' } }, /nested in itself/],
    [{ A: {}, B: { parent: 'A' } }, /"A" has nested states/],
    [{ A: { initial: 'B' }, B: {} }, /not nested in it/],
    [{ A: { on: { go: 'C' } } }, /target of "go" in "A"/],
    [{ A: { after: { seconds: 0, to: 'A' } } }, /waits 0 seconds/],
    [{ A: { after: { seconds: '1', to: 'A' } } }, /waits "1" seconds/],
    [{ A: { after: 3 } }, /"after" of "Bad.A"/],
    [{ A: { after: null } }, /"after" of "Bad.A"/],
    [{ A: { on: null } }, /"on" of "Bad.A"/],
])('the definition %j is refused, and registers nothing', (states, message) => {
    expect(() => defineMachine('Bad', { initial: 'A', states } as any)).toThrow(message);
    expect(ecs.findType('Bad')).toBeUndefined();
});
