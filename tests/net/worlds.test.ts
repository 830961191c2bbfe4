// What becomes of a client's copy as the worlds on either side are loaded, replaced or disposed.
import { ecs } from 'creator-ecs';
import { Owner, replicated, Replication } from 'creator-ecs/net';
import type { ServerOptions } from 'creator-ecs/net';
import { capture, load, restore, save, UndoHistory } from 'creator-ecs/save';
import { field } from 'creator-ecs/schema';
import { Brain, code, Hand, Health, Is, Lab, make, Point, Position, stateOf, Unit } from './fixtures';

@replicated({ fields: ['ammo', 'range'] })
@ecs.register('Gun')
class Gun extends ecs.Comp {
    @field.f32 range = 0;
    @field.f32 reload = 0;
    @field.u8 ammo = 0;
}

function game(options: ServerOptions = {}) {
    const lab = new Lab(options);
    const [world, copy] = [new ecs.World(), new ecs.World()];
    const client = lab.connect();
    const [sending, receiving] = [new Replication(world, lab.server), new Replication(copy, client)];
    const spawn = (name: string, into = world) => {
        const unit = into.createEntityWithComps(Unit, Position).get(Unit);
        unit.name = name;
        return unit.ent;
    };
    return { lab, world, copy, client, sending, receiving, spawn };
}

const namesIn = (world: ecs.World) => world.query(ecs.allOf(Unit)).map((entity) => entity.get(Unit).name);

test('only the chosen fields are sent, and the two sides must choose alike', () => {
    const { lab, world, copy } = game();
    const gun = Object.assign(world.createEntityWithComp(Gun), { range: 5, reload: 1, ammo: 3 });
    lab.step(3);
    expect(copy.getSingleton(Gun)).toMatchObject({ range: 5, reload: 0, ammo: 3 });
    const sent = lab.server.stats.bytesSent;
    gun.reload = 2;
    lab.step();
    expect(lab.server.stats.bytesSent).toBe(sent);

    replicated({ fields: ['range', 'reload'] })(Gun);
    const other = lab.connect();
    new Replication(new ecs.World(), other);
    lab.step(2);
    expect(other.ends).toEqual([code('mismatch', /component Gun/)]);
});

describe('a singleton that a client asks for too soon', () => {
    test.each([0, 5])("becomes the server's, which is made after %i ticks", (ticks) => {
        const { lab, world, copy } = game();
        const early = copy.getSingleton(Unit);
        lab.step(ticks);
        world.getSingleton(Unit).name = 'purse';
        lab.step(3);
        expect([early.name, copy.getSingleton(Unit) === early, copy.activeEntityCount()]).toEqual([
            'purse',
            true,
            1,
        ]);
    });

    test.each<[string, (hero: ecs.Entity, step: () => void) => void]>([
        ['shares its entity with another', (hero) => hero.addComponents(Unit, Hand, Health, Owner)],
        [
            'joins an entity that the client has',
            (hero, step) => (step(), hero.addComponents(Unit, Hand, Health, Owner)),
        ],
    ])("becomes the server's, which %s", (_, arrange) => {
        const { lab, world, copy, client, receiving } = game();
        const [unit, hand] = [copy.getSingleton(Unit), copy.getSingleton(Hand)];
        copy.getSingleton(Health);
        const entered = [];
        copy.createGroup(ecs.allOf(Hand, Is.Flying)).onEnter((entity) =>
            entered.push(...entity.get(Hand).cards),
        );
        copy.createGroup(ecs.allOf(Hand)).onExit(() => copy.getSingleton(Hand));
        lab.step(2);
        const hero = world.createEntityWithComps(Is.Flying);
        arrange(hero, () => lab.step(3));
        hero.get(Owner).playerId = client.playerId;
        hero.get(Unit).name = 'hero';
        hero.get(Hand).cards.push(7);
        hero.get(Health).points = 5;
        lab.step(3);
        expect([unit.name, hand.cards, entered, copy.getSingleton(Health).points]).toEqual([
            'hero',
            [7],
            [7],
            5,
        ]);
        expect(copy.getSingleton(Hand)).toBe(hand);
        expect(receiving.entityOf(hero.eid).get(Unit)).toBe(unit);
        expect(copy.activeEntityCount()).toBe(1);
    });

    test('takes its first values with no interpolation', () => {
        const { lab, world, copy } = game();
        const early = copy.getSingleton(Position);
        lab.step(5);
        world.getSingleton(Position).x = 300;
        lab.step();
        expect(early.x).toBe(300);
    });

    test("stays the same object through a load on the server, as the server's does", () => {
        const { lab, world, copy } = game();
        const early = copy.getSingleton(Unit);
        world.getSingleton(Unit).name = 'saved';
        world.createEntityWithComps(Position);
        const saved = save(world);
        world.getSingleton(Unit).name = 'later';
        lab.step(3);
        load(world, saved);
        lab.step(3);
        expect([early.name, copy.getSingleton(Unit) === early, copy.activeEntityCount()]).toEqual([
            'saved',
            true,
            2,
        ]);
    });

    test("is told from an entity of the client's own", () => {
        const { lab, copy, spawn } = game();
        copy.createEntityWithComp(Unit).name = 'mine';
        spawn('theirs');
        lab.step(3);
        expect(namesIn(copy)).toEqual(['mine', 'theirs']);
    });
});

test('onSynced hears of each full state, once it is in place', () => {
    const { lab, world, copy, client, receiving, spawn } = game();
    const heard = [];
    receiving.onSynced(() => heard.push(receiving.isSynced && namesIn(copy).join()));
    spawn('a');
    lab.step(3);
    spawn('b');
    lab.step(3);
    for (const cause of [() => client.reconnect(), () => copy.clear(), () => load(world, save(world))]) {
        cause();
        lab.step(3);
    }
    expect(heard).toEqual(['a', 'a,b', 'a,b', 'a,b']);
});

describe("when the server's world is rewritten", () => {
    type Game = ReturnType<typeof game>;

    test.each<[string, (game: Game) => () => void]>([
        [
            'a load hands an id out again',
            ({ world, spawn }) => {
                const saved = save(world);
                return () => (load(world, saved), spawn('cannon'));
            },
        ],
        [
            'a rollback hands an id out again',
            ({ world, spawn }) => {
                const snapshot = capture(world);
                return () => (restore(world, snapshot), spawn('cannon'));
            },
        ],
        [
            "another game's save has the same id",
            ({ world, spawn }) => {
                const other = new ecs.World();
                spawn('cannon', other);
                return () => load(world, save(other));
            },
        ],
    ])('and %s, clients get a new entity', (_, prepare) => {
        const running = game();
        const { lab, copy, spawn } = running;
        const rewrite = prepare(running);
        spawn('arrow').get(Position).x = 300;
        lab.step(9);
        const log = [];
        const group = copy.createGroup(ecs.allOf(Unit, Position));
        group.onExit((entity) => log.push(`-${entity.get(Unit).name}`));
        group.onEnter((entity) => log.push(`+${entity.get(Unit).name} at ${entity.get(Position).x}`));
        rewrite();
        lab.step(2);
        expect(log).toEqual(['-arrow', '+cannon at 0']);
    });

    test("a packet does not mistake an entity of the new world for the client's old one", () => {
        const { lab, world, client, spawn } = game();
        const heard = [];
        client.onFromServer(Point, ({ at }) => heard.push(at && at.get().get(Unit).name));
        const empty = save(world);
        spawn('arrow');
        lab.step(3);
        load(world, empty);
        lab.server.sendToAll(make(Point, { at: world.createEntityWithComps(Brain).ref() }));
        lab.step(3);
        expect(heard).toEqual([null]);
    });

    test('by an undo, clients keep their entities', () => {
        const { lab, world, copy, receiving, spawn } = game();
        const hero = spawn('hero');
        const history = new UndoHistory(world);
        history.record('build', () => spawn('tower'));
        lab.step(3);
        receiving.entityOf(hero.eid).add(Brain);
        history.undo();
        lab.step(2);
        expect(namesIn(copy)).toEqual(['hero']);
        history.redo();
        lab.step(2);
        expect([namesIn(copy), receiving.entityOf(hero.eid).has(Brain)]).toEqual([['hero', 'tower'], true]);
    });
});

describe.each<[string, (replication: Replication, world: ecs.World) => void]>([
    ['dispose()', (replication) => replication.dispose()],
    ['disposing of its world', (_, world) => world.dispose()],
])('after %s', (_, end) => {
    test('a client ignores state and stays connected, and a new Replication takes over', () => {
        const { lab, world, copy, client, sending, receiving, spawn } = game();
        const hero = spawn('hero');
        const heard = [];
        client.onFromServer(Point, ({ at }) => heard.push(at && at.get().get(Unit).name));
        lab.step(3);
        end(receiving, copy);
        spawn('orc');
        lab.server.sendToAll(make(Point, { at: hero.ref() }));
        lab.step(3);
        expect([receiving.isSynced, copy.activeEntityCount()]).toEqual([false, copy.isDisposed ? 0 : 1]);

        spawn('in flight');
        lab.server.update(0.05);
        lab.server.flush();
        const next = new ecs.World();
        const entered = jest.fn();
        next.createGroup(ecs.allOf(Unit)).onEnter(entered);
        const successor = new Replication(next, client);
        receiving.dispose();
        client.update(0);
        lab.step(3);
        lab.server.sendToAll(make(Point, { at: hero.ref() }));
        lab.step();
        expect(stateOf(next, successor)).toEqual(stateOf(world, sending, 1));
        expect([heard, entered.mock.calls.length, client.ends]).toEqual([[null, 'hero'], 3, []]);
        expect([receiving.isSynced, successor.isSynced]).toEqual([false, true]);
    });

    test.each([true, false])(
        'a server sends no state, until it has another world (dedicated: %p)',
        (dedicated) => {
            const { lab, world, copy, client, sending, spawn } = game({ dedicated });
            const hero = spawn('hero');
            lab.step(3);
            hero.get(Unit).name = 'unsent';
            end(sending, world);
            lab.step(3);
            expect(namesIn(copy)).toEqual(['hero']);

            const [next, localWorld] = [new ecs.World(), new ecs.World()];
            spawn('boss', next);
            new Replication(next, lab.server, { localWorld });
            lab.step(3);
            expect([namesIn(copy), namesIn(localWorld)]).toEqual([['boss'], dedicated ? [] : ['boss']]);
            expect([client.ends, lab.errors]).toEqual([[], []]);
        },
    );
});

test('a Replication takes over only from one that has ended, and with the same types', () => {
    const { lab, client, receiving } = game();
    lab.step(3);
    expect(() => new Replication(new ecs.World(), client)).toThrow(
        code('NETWORK_STARTED', /one already.*dispose/),
    );
    receiving.dispose();
    expect(() => new Replication(new ecs.World(), client, { types: [Health] })).toThrow(
        code('NETWORK_STARTED', /types/),
    );
});

test('a type that is marked too late is reported once', () => {
    const { lab } = game();
    replicated()(ecs.register('Late')(class {}));
    lab.step(3);
    expect(lab.errors).toEqual([code('NOT_REPLICABLE', /"Late" was marked/)]);
});
