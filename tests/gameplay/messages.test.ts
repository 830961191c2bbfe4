import fc from 'fast-check';
import { ecs } from 'creator-ecs';
import {
    askerOf,
    defineQueue,
    EventBus,
    FixedStep,
    ForwardToBus,
    inject,
    handlerOf,
    readerOf,
    resolve,
    TimeGroup,
    Token,
    watcherOf,
    writerOf,
} from 'creator-ecs/gameplay';
import type { MessageReader } from 'creator-ecs/gameplay';
import { field, named } from 'creator-ecs/schema';
import { DRIVERS, executeSplit, newGame, Run } from './support';

@named('Hit')
class Hit {
    @field.i32 amount = 0;
    note?: string;
}

@named('Receipt')
class Receipt {
    @field.bool paid = false;
}

function drain(reader: MessageReader<Hit>): number[] {
    const amounts: number[] = [];
    for (let hit = reader.next(); hit; hit = reader.next()) amounts.push(hit.amount);
    return amounts;
}

class Collect extends ecs.CustomSystem {
    @inject(readerOf(Hit)) hits!: MessageReader<Hit>;
    readonly seen: number[] = [];

    constructor(name?: string) {
        super();
        this.systemName = name;
    }

    run(): void {
        this.seen.push(...drain(this.hits));
    }
}

describe('messages', () => {
    test.each(DRIVERS)('are read once with two fixed steps in a frame, or none, with %s', (_, frame) => {
        const { world, root } = newGame();
        const hits = resolve(world, writerOf(Hit));
        const [stepped, everyFrame] = [new Collect('stepped'), new Collect('everyFrame')];
        let sent = 0;
        const send = () => new Run(() => (hits.send().amount = ++sent));
        root.add(send()).add(new FixedStep('tick', { step: 2 }).add(send()).add(stepped));
        root.add(everyFrame, ecs.Phase.PostUpdate);
        for (const dt of [4, 0.5, 0.5, 1]) frame(root, dt);
        expect(stepped.seen).toEqual([1, 2, 3, 4, 5, 6, 7]);
        expect(everyFrame.seen).toEqual(stepped.seen);
    });

    test('reach every reader once and in order, whatever the order, pauses and steps', () => {
        const place = fc.record({ writes: fc.boolean(), group: fc.nat(2), phase: fc.constantFrom(1, 2, 4) });
        const frame = fc.record({
            dt: fc.nat(7),
            burst: fc.nat(20),
            paused: fc.boolean(),
            split: fc.boolean(),
            off: fc.nat(9),
        });
        const property = fc.property(
            fc.array(place),
            fc.array(frame, { size: 'medium' }),
            (places, frames) => {
                const { world, root } = newGame();
                const hits = resolve(world, writerOf(Hit));
                const play = new TimeGroup('play');
                const groups = [new ecs.System(), play, new FixedStep('tick', { step: 2 })];
                const readers: Collect[] = [];
                let sent = 0;
                let burst = 0;
                const write = () => {
                    for (let i = 0; i < burst; i++) hits.send().amount = sent++;
                };
                places.forEach(({ writes, group, phase }, i) => {
                    if (!writes) readers.push(new Collect(`reader ${i}`));
                    groups[group].add(writes ? new Run(write) : readers[readers.length - 1], phase);
                });
                groups.forEach((group) => root.add(group));
                for (const next of [...frames, { dt: 2, burst: 0, paused: false, split: false, off: -1 }]) {
                    burst = next.burst;
                    play.clock.paused = next.paused;
                    readers.forEach((reader, i) => (reader.enabled = i !== next.off));
                    if (next.split) executeSplit(root, next.dt);
                    else root.execute(next.dt);
                }
                const all = Array.from({ length: sent }, (_, i) => i).join();
                return readers.every((reader) => reader.seen.join() === all);
            },
        );
        fc.assert(property, { seed: 6, numRuns: 150 });
    });

    test('reuse a few objects, each as good as new', () => {
        const { world } = newGame();
        const hits = resolve(world, writerOf(Hit));
        const reader = resolve(world, readerOf(Hit, 'test'));
        const objects = new Set<Hit>();
        for (let i = 0; i < 500; i++) {
            const hit = hits.send();
            expect(hit).toEqual(new Hit());
            objects.add(Object.assign(hit, { amount: 1, note: 'used' }));
            drain(reader);
        }
        expect(objects.size).toBeLessThanOrEqual(16);
    });

    test('never share an array, and leave the one being read alone', () => {
        @named('Path')
        class Path {
            @field.array(field.i32) steps: number[] = [];
        }
        const { world } = newGame();
        const paths = resolve(world, writerOf(Path));
        for (let i = 0; i < 40; i++) expect(paths.send().steps.push(1)).toBe(1);

        const hits = resolve(world, writerOf(Hit));
        const reader = resolve(world, readerOf(Hit, 'test'));
        hits.sendCopy({ amount: 7 });
        const held = reader.next()!;
        for (let i = 0; i < 100; i++) hits.send().amount = 1;
        expect([held.amount, reader.pending]).toEqual([7, 100]);
    });

    test('are not read again after their reader threw', () => {
        const { world, root } = newGame();
        const reader = resolve(world, readerOf(Hit, 'test'));
        root.add(new Run(() => reader.next() && JSON.parse('{')));
        for (const amount of [1, 2]) resolve(world, writerOf(Hit)).sendCopy({ amount });
        expect(() => root.execute()).toThrow(SyntaxError);
        expect(drain(reader)).toEqual([2]);
    });

    test('go with world.clear(), and stay in their own world', () => {
        const [a, b] = [newGame().world, newGame().world];
        const readers = [a, b].map((world) => resolve(world, readerOf(Hit, 'test')));
        const hits = resolve(a, writerOf(Hit));
        hits.sendCopy({ amount: 1 });
        a.clear();
        hits.sendCopy({ amount: 2 });
        expect(readers.map(drain)).toEqual([[2], []]);
        expect(() => hits.send(b.createEntity())).toThrow(/WRONG_WORLD/);
    });

    test('stop waiting for a reader that is disposed, cleared or was never added', () => {
        const { world, root } = newGame();
        const closed = resolve(world, readerOf(Hit, 'a'));
        closed.dispose();
        closed.dispose();
        root.add(new Collect('a')).clear();
        expect(() => root.add(new ecs.System().add(new Collect('a')).add(new Collect()))).toThrow(
            /NO_STABLE_NAME/,
        );
        const hits = resolve(world, writerOf(Hit));
        expect(new Set(Array.from({ length: 200 }, () => hits.send())).size).toBe(16);
        expect(closed.next()).toBeNull();
        root.add(new Collect('a'));
        expect(() => root.add(new Collect('a'))).toThrow(/DUPLICATE_NAME.*a already reads Hit/);
    });

    test('that pile up past the limit name the reader, and none is lost', () => {
        const { world } = newGame();
        const hits = resolve(world, writerOf(Hit));
        const watcher = resolve(world, watcherOf(Hit));
        const reader = resolve(world, readerOf(Hit, 'Sleeper'));
        expect(() => {
            for (let i = 0; i < 2e6; i++) hits.send().amount = i;
        }).toThrow(/TOO_MANY_MESSAGES.*"Sleeper" has left 1048576 Hit/);
        expect(reader.next()!.amount).toBe(0);
        expect(watcher.pending).toBe(524288);
    });

    test.each<[unknown, RegExp]>([
        [{ amount: '7' }, /sendCopy\(\).*Hit\.amount must be an integer/],
        [{ amount: 0.5 }, /Hit\.amount/],
        [{}, /Hit\.amount/],
        [null, /must be an object/],
    ])('are not copied from %j', (bad, message) => {
        const { world } = newGame();
        const reader = resolve(world, readerOf(Hit, 'test'));
        expect(() => resolve(world, writerOf(Hit)).sendCopy(bad as Hit)).toThrow(message);
        expect(reader.pending).toBe(0);
    });

    test('need a named class', () => {
        expect(() => writerOf(class Loose {})).toThrow(/NO_STABLE_NAME.*Loose/);
        expect(() => readerOf(undefined as any)).toThrow(/import cycle/);
    });
});

describe('messages with a target', () => {
    test('add up on the entity until a reader has seen them', () => {
        const { world } = newGame();
        const [a, b] = [world.createEntity(), world.createEntity()];
        const hits = resolve(world, writerOf(Hit));
        const [first, second] = ['first', 'second'].map((name) => resolve(world, readerOf(Hit, name)));
        hits.addTo(a).amount += 1;
        hits.addTo(b).amount += 10;
        hits.addTo(a).amount += 2;
        expect([first.next()!.amount, first.target]).toEqual([3, a]);
        hits.addTo(a).amount += 4;
        hits.addTo(b).amount += 10;
        expect([drain(first), drain(second)]).toEqual([
            [20, 4],
            [3, 20, 4],
        ]);
    });

    test('go with the entity when they lie on it, and arrive without it otherwise', () => {
        const { world, root } = newGame();
        const hits = resolve(world, writerOf(Hit));
        const reader = resolve(world, readerOf(Hit, 'test'));
        const victim = world.createEntity();
        hits.addTo(victim).amount = 1;
        hits.send(victim).amount = 2;
        victim.destroy();
        root.execute();
        hits.addTo(world.createEntity()).amount += 3;
        expect([reader.next()!.amount, reader.target, drain(reader)]).toEqual([2, null, [3]]);
    });

    test('add up the same whether or not a watcher looks', () => {
        const { world } = newGame();
        const entity = world.createEntity();
        const hits = resolve(world, writerOf(Hit));
        const reader = resolve(world, readerOf(Hit, 'test'));
        const watcher = resolve(world, watcherOf(Hit));
        hits.addTo(entity).amount += 1;
        expect(drain(watcher)).toEqual([]);
        hits.addTo(entity).amount += 1;
        expect([drain(reader), drain(watcher)]).toEqual([[2], [2]]);
    });
});

describe('requests', () => {
    test('are answered to their own asker, with its ticket and entities', () => {
        const { world } = newGame();
        const [shop, buyer] = [world.createEntity(), world.createEntity()];
        const handler = resolve(world, handlerOf(Hit));
        const [rich, poor] = ['rich', 'poor'].map((name) => resolve(world, askerOf(Hit, Receipt, name)));
        poor.ask().amount = 1;
        resolve(world, writerOf(Hit)).send().amount = 100;
        rich.ask(shop, buyer).amount = 100;
        const askers = [];
        for (let request = handler.next(); request; request = handler.next()) {
            handler.answer(Receipt).paid = request.amount > 50;
            askers.push(handler.from);
        }
        expect(askers).toEqual([null, null, buyer]);
        expect([rich.next()!.paid, rich.ticket, rich.target, rich.from]).toEqual([true, 3, shop, buyer]);
        expect([poor.next()!.paid, poor.ticket]).toEqual([false, poor.lastTicket]);
        expect([rich.next(), poor.next()]).toEqual([null, null]);
    });

    test('have one handler, who must answer the present one with the class asked for', () => {
        const { world } = newGame();
        const handler = resolve(world, handlerOf(Hit));
        expect(() => resolve(world, handlerOf(Hit))).toThrow(/one handler/);
        expect(() => handler.answer(Receipt)).toThrow(/BAD_ANSWER/);
        resolve(world, askerOf(Hit, Receipt, 'test')).ask();
        handler.next();
        expect(() => handler.answer(Hit)).toThrow(/"test" expects Receipt/);
    });
});

describe('a queue', () => {
    const fill = (overflow: 'dropOldest' | 'dropNewest' | 'throw') => {
        const definition = defineQueue('Sparks', { x: field.f32, kind: field.u8 }, { capacity: 3, overflow });
        const queue = resolve(newGame().world, definition);
        for (let x = 1; x <= 5; x++) queue.columns.x[queue.push()] = x;
        const values = [];
        for (let at = queue.shift(); at >= 0; at = queue.shift()) values.push(queue.columns.x[at]);
        return [values, queue.dropped, queue.columns.x[queue.push()]];
    };

    test('follows its overflow rule, and starts each record at zero', () => {
        expect(fill('dropOldest')).toEqual([[3, 4, 5], 2, 0]);
        expect(fill('dropNewest')).toEqual([[1, 2, 3], 2, 0]);
        expect(() => fill('throw')).toThrow(/QUEUE_FULL.*"Sparks" is full at 3/);
    });

    test('refuses a bad definition', () => {
        const options = { capacity: 1, overflow: 'throw' } as const;
        expect(() => defineQueue('Q', { x: field.string as any }, options)).toThrow(/Q\.x/);
        expect(() => defineQueue('Q', { x: field.u8 }, { ...options, capacity: 0 })).toThrow(/capacity/);
        expect(() => defineQueue('Q', { x: field.u8 }, { capacity: 1 } as any)).toThrow(/overflow/);
        const { world } = newGame();
        resolve(world, defineQueue('Q', { x: field.u8 }, options));
        expect(() => resolve(world, defineQueue('Q', { y: field.u8 }, options))).toThrow(/DUPLICATE_NAME/);
    });
});

describe('the event bus', () => {
    const Score = new Token<number>('Score');

    test('calls listeners by class or token, until they unsubscribe', () => {
        const bus = new EventBus();
        const log: unknown[] = [];
        const stops = [bus.on(Hit, (hit) => log.push(hit)), bus.on(Score, (score) => log.push(score))];
        for (const stop of stops) {
            bus.emit(new Hit());
            bus.emit(Score, 1);
            stop();
        }
        bus.emit(Score, 2);
        expect(log).toEqual([new Hit(), 1, 1]);
    });

    test('refuses an event that no listener could have asked for', () => {
        const bus = new EventBus();
        for (const event of ['Score', Hit, { amount: 1 }, null])
            expect(() => bus.emit(event as object)).toThrow(/BAD_ARGUMENT/);
        expect(() => bus.on('Score' as any, () => {})).toThrow(/a class or a token/);
    });

    test('survives listeners that throw, unsubscribe or subscribe', () => {
        const bus = new EventBus();
        const log: string[] = [];
        bus.on(Score, () => {
            stop();
            bus.on(Score, () => log.push('late'));
            throw new Error('first');
        });
        const stop = bus.on(Score, () => log.push('removed'));
        bus.on(Score, () => log.push('last'));
        expect(() => bus.emit(Score, 0)).toThrow('first');
        expect(log).toEqual(['last']);
    });

    test('gets forwarded messages', () => {
        const { world, root } = newGame();
        const amounts: number[] = [];
        root.add(new ForwardToBus(Hit));
        resolve(world, EventBus).on(Hit, (hit) => amounts.push(hit.amount));
        resolve(world, writerOf(Hit)).sendCopy({ amount: 4 });
        root.execute();
        root.execute();
        expect(amounts).toEqual([4]);
    });
});
