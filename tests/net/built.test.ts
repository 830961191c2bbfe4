import { bareRealm, builtPackage, requireIn } from '../support/built-package';

test('a game that imports creator-ecs/net loads neither save nor gameplay', () => {
    const { cjs, esm } = builtPackage().find((entry) => entry.feature === 'net');
    expect([...cjs, ...esm].filter((file) => /save|gameplay|packed|lockstep/.test(file))).toEqual([]);
});

test('a host and a client play in a realm with no timers, clock, eval or TextEncoder', () => {
    const realm = bareRealm();
    realm.Date = undefined;
    const load = requireIn(realm);
    const { ecs } = load('creator-ecs');
    const { defineFields, field } = load('creator-ecs/schema');
    const { MemoryTransport, Network, packet, replicated, Replication } = load('creator-ecs/net');
    class Sign {
        text = '';
    }
    class Write extends Sign {}
    defineFields(Sign, { text: field.string });
    replicated()(ecs.register('Sign')(Sign));
    packet('Write', { direction: 'toServer' })(Write);

    const transport = new MemoryTransport({ delay: 0.1, loss: 0.1 });
    const [host, client] = [Network.createServer({ transport }), Network.connect({ transport })];
    const [world, copy] = [new ecs.World(), new ecs.World()];
    new Replication(world, host);
    new Replication(copy, client);
    host.onFromClient(Write, ({ text }) => (world.createEntityWithComp(Sign).text = text));
    client.onConnect(() => client.sendToServer(Object.assign(new Write(), { text: '你好' })));
    for (let i = 0; i < 40; i++) for (const network of [host, client]) network.update(0.05);
    expect(copy.listEntities()[0].Sign.text).toBe('你好');
});
