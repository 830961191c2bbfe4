import { ecs } from 'creator-ecs';
import { EventBus, readerOf, resolve, writerOf } from 'creator-ecs/gameplay';
import { forwardPackets } from 'creator-ecs/net';
import { Chat, code, Lab, make, Score, Steer } from './fixtures';

test('packets go to the event bus until that is stopped', () => {
    const lab = new Lab();
    const client = lab.join();
    const bus = new EventBus();
    const heard = [];
    bus.on(Chat, ({ text }) => heard.push(text));
    const stop = forwardPackets(client, Chat, bus);
    for (const text of ['first', 'second']) {
        lab.server.sendToAll(make(Chat, { text }));
        lab.step();
        stop();
    }
    expect(heard).toEqual(['first']);
});

test('packets become messages, with the true sender and a target', () => {
    const lab = new Lab();
    const world = new ecs.World();
    const hero = world.createEntity();
    const reader = resolve(world, readerOf(Steer, 'test'));
    forwardPackets(lab.server, Steer, resolve(world, writerOf(Steer)), {
        senderField: 'playerId',
        target: (_, sender) => (sender.playerId === 2 ? hero : null),
    });
    for (const client of [lab.join(), lab.join()]) client.sendToServer(make(Steer, { x: 0.5, playerId: 77 }));
    lab.step(2);
    expect(reader.next()).toEqual(make(Steer, { x: 0.5, playerId: 2 }));
    expect([reader.target === hero, reader.next()]).toEqual([true, null]);
});

test('mistakes are refused at once', () => {
    const { server } = new Lab();
    expect(() => forwardPackets(server, Score, new EventBus())).toThrow(code('WRONG_SIDE'));
    expect(() => forwardPackets(server, Chat, new EventBus(), { senderField: 'text' })).toThrow(
        code('BAD_ARGUMENT', /text/),
    );
    expect(() => forwardPackets(server, Chat, {} as any)).toThrow(code('BAD_ARGUMENT'));
});
