import { ecs } from 'creator-ecs';
import { Owner, Replication } from 'creator-ecs/net';
import type { ReplicationOptions, ServerOptions } from 'creator-ecs/net';
import { load, save } from 'creator-ecs/save';
import { Brain, Chat, code, Is, Lab, make, mutate, Point, Position, seeded, stateOf, Unit } from './fixtures';

function serve(options: ReplicationOptions = {}, server: ServerOptions = {}) {
    const lab = new Lab(server);
    const world = new ecs.World();
    const replication = new Replication(world, lab.server, options);
    const spawn = (name: string) => {
        const entity = world.createEntityWithComps(Unit, Position);
        entity.get(Unit).name = name;
        return entity;
    };
    const point = (entity: ecs.Entity) => make(Point, { at: entity.ref() });
    const join = () => {
        const network = lab.connect();
        const copy = new ecs.World();
        const own = new Replication(copy, network, { interpolationDelay: 0 });
        const heard: (string | null)[] = [];
        network.onFromServer(Point, ({ at }) => heard.push(at?.get()?.get(Unit)?.name ?? null));
        network.onFromServer(Chat, ({ text }) => heard.push(text));
        lab.step(3);
        return { network, copy, own, heard };
    };
    return { lab, world, replication, spawn, point, join };
}

describe('a packet finds its entity on a client', () => {
    test('that has only just joined', () => {
        const { lab, spawn, point, join } = serve();
        const hero = spawn('hero');
        lab.step();
        lab.server.onJoin((peer) => lab.server.sendTo(peer, point(hero)));
        expect(join().heard).toEqual(['hero']);
    });

    test.each<[string, (entity: ecs.Entity) => unknown]>([
        ['comes into view', (entity) => entity.remove(Is.Flying)],
        ['becomes its own', (entity) => (entity.add(Owner).playerId = 1)],
    ])('in the tick in which it %s', (_, reveal) => {
        const { lab, spawn, point, join } = serve({ interest: (entity) => !entity.has(Is.Flying) });
        const card = spawn('card').add(Is.Flying);
        const { heard } = join();
        reveal(card);
        lab.server.sendToAll(point(card));
        lab.step(2);
        expect(heard).toEqual(['card']);
    });

    test.each([{}, { interest: () => true }])(
        'that dies while the packet waits behind another',
        (options) => {
            const { lab, spawn, point, join } = serve(options);
            const victim = spawn('victim');
            const { heard, copy } = join();
            lab.server.sendToAll(point(spawn('grave')));
            lab.server.sendToAll(point(victim));
            victim.destroy();
            lab.step(2);
            expect(heard).toEqual(['grave', 'victim']);
            expect(copy.activeEntityCount()).toBe(1);
        },
    );
});

test('a packet that waits for one client does not wait for the others', () => {
    const { lab, spawn, point, join } = serve({ interest: (_, peer) => peer.playerId === 1 });
    const hero = spawn('hero');
    const [near, far] = [join(), join()];
    lab.server.sendToAll(point(hero));
    near.network.update(0);
    expect(near.heard).toEqual(['hero']);
    lab.step(2);
    expect(far.heard).toEqual([null]);
});

test.each<[string, (game: ReturnType<typeof serve>) => void]>([
    ['its client is kicked', ({ lab }) => lab.server.kick(2)],
    ['the server closes', ({ lab }) => lab.server.close()],
    ['the world is disposed', ({ world }) => world.dispose()],
])('waiting packets are still sent when %s', (_, end) => {
    const game = serve();
    const { heard } = game.join();
    game.lab.server.sendToAll(game.point(game.spawn('new')));
    game.lab.server.sendToAll(make(Chat, { text: 'bye' }));
    end(game);
    game.lab.step(2);
    expect(heard).toEqual([null, 'bye']);
});

test.each(['remote', 'local'])('a %s client that names an entity which has just gone gives null', (kind) => {
    const { lab, spawn, point, join } = serve({}, { dedicated: false });
    const coin = spawn('coin');
    const { network, own } = join();
    const got: unknown[] = [];
    lab.server.onFromClient(Point, ({ at }) => (got.push(at && at.eid), at?.get()?.destroy()));
    const eid = coin.eid;
    for (let i = 0; i < 2; i++) {
        if (kind === 'local') lab.server.sendToServer(point(coin));
        else network.sendToServer(point(own.entityOf(eid)));
    }
    lab.step();
    expect(got).toEqual([eid, null]);
});

test("a client that moves to another server does not take that one's entities for those it has", () => {
    const [first, second] = [serve(), serve()];
    first.spawn('hero');
    const coin = second.spawn('coin');
    const { network, own, copy } = first.join();
    own.entityOf(coin.eid).add(Brain);
    network.reconnect({ transport: second.lab.transport });
    second.lab.running.add(network);
    second.lab.step(3);
    expect(own.entityOf(coin.eid).has(Brain)).toBe(false);
    expect(stateOf(copy, own)).toEqual(stateOf(second.world, second.replication, 1));
});

test("loading a client's copy ends the connection with the reason, and reconnecting mends the copy", () => {
    const { lab, world, replication, spawn, join } = serve();
    const hero = spawn('hero');
    const { network, own, copy } = join();
    const saved = save(copy);
    hero.get(Position).x = 5;
    spawn('later');
    lab.step(2);
    load(copy, saved);
    const mine = copy.createEntityWithComps(Brain);
    lab.step();
    expect(network.ends).toEqual([code('mismatch', /loaded/)]);
    network.reconnect();
    lab.step(3);
    expect(own.serverEidOf(mine)).toBe(0);
    mine.destroy();
    expect(stateOf(copy, own)).toEqual(stateOf(world, replication, 1));
});

test('a client that clears its world gets the full state again, once a second at most', () => {
    const { lab, world, replication, spawn, join } = serve();
    spawn('hero');
    const { network, own, copy } = join();
    copy.clear();
    expect(own.isSynced).toBe(false);
    lab.step(2);
    expect(own.isSynced).toBe(true);
    expect(stateOf(copy, own)).toEqual(stateOf(world, replication, 1));

    network.tap.received.length = 0;
    for (let tick = 0; tick < 50; tick++) {
        network.tap.wire.send(Uint8Array.of(6, 0), true);
        lab.step();
    }
    expect(network.tap.received.filter((message) => message[0] === 6)).toHaveLength(2);
});

test.each([1, 2, 3, 4])(
    'a copy follows through clears, loads, packets and reconnections (seed %i)',
    (seed) => {
        const sees = (entity: ecs.Entity) => !entity.has(Is.Flying);
        const options = [{}, { interest: sees }, { candidates: () => world.listEntities().filter(sees) }][
            seed % 3
        ];
        const { lab, world, replication, point, join } = serve(options);
        const { network, own, copy } = join();
        const [serverRoot, clientRoot] = [new ecs.RootSystem(world), new ecs.RootSystem(copy)];
        const random = seeded(seed);
        let saved = save(world);
        for (let tick = 1; tick <= 400; tick++) {
            for (let i = 0; i < 6; i++) mutate(world, random);
            const unit = world.query(ecs.allOf(Unit))[random(4)];
            if (unit) lab.server.sendToAll(point(unit));
            [
                () => world.clear(),
                () => copy.clear(),
                () => network.reconnect(),
                () => (saved = save(world)),
                () => load(world, saved),
            ][random(30)]?.();
            // Frames hand dead entities back to the pools.
            for (const root of [serverRoot, clientRoot]) root.execute();
            lab.step(tick % 20 === 0 ? 25 : 1);
            if (tick % 20 === 0)
                expect(stateOf(copy, own)).toEqual(
                    stateOf(world, replication, network.playerId, seed % 3 ? sees : undefined),
                );
        }
        expect(lab.errors).toEqual([]);
    },
);
