import { decode, encode } from '@msgpack/msgpack';
import { ecs } from 'creator-ecs';
import {
    load,
    loadReplay,
    merge,
    save,
    saveJson,
    saveReplay,
    SaveSlots,
    Timeline,
    UndoHistory,
} from 'creator-ecs/save';
import { field, named } from 'creator-ecs/schema';
import { Dice, hex, Mutate, newGame, refusal } from './fixtures';
import { murmur3, sealed } from './sealing';

const source = newGame(11, 40).world;
const bytes = save(source);
const text = saveJson(source);

/** The refusal, after checking that the world and its observers have noticed nothing. */
function refusalOf(data: any, options?: object, call: typeof load = load): string {
    const { world } = newGame(2, 6);
    const [before, entities, groups] = [hex(save(world)), world.listEntities(), world.listGroups().length];
    const restored = jest.fn();
    world.observe({ restored });
    const message = refusal(() => call(world, data, options));
    expect([hex(save(world)), world.listGroups().length, restored.mock.calls]).toEqual([before, groups, []]);
    expect(world.listEntities().every((entity, i) => entity === entities[i])).toBe(true);
    return message;
}

function edited(edit: (body: any) => unknown, header?: number[]): Uint8Array {
    const body = decode(bytes.slice(16));
    edit(body);
    return sealed(encode(body), header);
}

function editedJson(edit: (file: any) => unknown): string {
    const file = JSON.parse(text);
    delete file.checksum;
    edit(file);
    return JSON.stringify(file);
}

const tableOf = (body: any, name: string) =>
    body.tables.find((t: any) => t.name === name && t.role !== 'aside');
const holderOf = (file: any, name: string) =>
    file.entities.find((e: any) => e.components?.[name]).components[name];

test('the checksum is MurmurHash3, and the header is as documented', () => {
    expect(murmur3(Buffer.from('The quick brown fox jumps over the lazy dog'), 0x9747b28c)).toBe(0x2fa826cd);
    expect(hex(sealed(bytes.subarray(16)))).toBe(hex(bytes));
});

test.each<[string, unknown, RegExp]>([
    ['nothing', null, /BAD_ARGUMENT.*got null/],
    ['no bytes', new Uint8Array(0), /SAVE_CUT_SHORT/],
    ['no text', '', /SAVE_CUT_SHORT/],
    ['half a header', bytes.subarray(0, 9), /SAVE_CUT_SHORT/],
    ['half a file', bytes.subarray(0, 500), /SAVE_CUT_SHORT.*500 bytes/],
    ['half a text', text.slice(0, 700), /SAVE_CUT_SHORT/],
    ['bytes after the end', Buffer.concat([bytes, Buffer.of(0)]), /SAVE_DAMAGED.*header states/],
    ['a flipped bit', bytes.map((byte, i) => (i === 99 ? byte ^ 4 : byte)), /SAVE_DAMAGED.*checksum/],
    ['a flipped bit in the version', bytes.map((byte, i) => (i === 5 ? 3 : byte)), /SAVE_DAMAGED.*checksum/],
    [
        'an edit under the checksum',
        text.replace('"hp":10', '"hp":99'),
        /SAVE_DAMAGED.*delete the "checksum" line/,
    ],
    ['a picture', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), /NOT_A_SAVE/],
    ['other JSON', '{"name":"x"}', /NOT_A_SAVE/],
    ['bytes turned into a string', String(bytes), /NOT_A_SAVE/],
    [
        'text in another encoding',
        Buffer.from(
            editedJson((f) => (f.versions.é = 0)),
            'latin1',
        ),
        /line 1, is not in UTF-8/,
    ],
    ['a newer format', edited(() => {}, [83, 2, 1, 0]), /SAVE_TOO_NEW.*version 2.*skipUnknown/],
    ['a newer JSON format', editedJson((f) => (f.version = 2)), /SAVE_TOO_NEW/],
    [
        'an unknown component',
        edited((b) => (tableOf(b, 'Health').name = 'Mana')),
        /SAVE_UNKNOWN_NAME.*"Mana"/,
    ],
    [
        'an unknown field',
        editedJson((f) => (holderOf(f, 'Health').mp = 1)),
        /SAVE_UNKNOWN_NAME.*"mp" of "Health"/,
    ],
    ['a misspelt key of a group', editedJson((f) => (f.groups[0].ordr = [])), /SAVE_UNKNOWN_NAME.*"ordr"/],
    [
        'a newer JSON format with another checksum',
        text.replace('"version": 1', '"version": 2'),
        /SAVE_TOO_NEW/,
    ],
    [
        'a key given twice',
        editedJson(() => {}).replace('"hp":', '\n"hp":1,"hp":'),
        /SAVE_DAMAGED.*line 2, gives "hp" a second/,
    ],
    ['a lost quote', text.replace('"frame"', '"frame'), /SAVE_DAMAGED.*line 6, is not JSON/],
    [
        'a misspelt singleton',
        editedJson((f) => (f.singletons.Helth = f.entities[0].id)),
        /SAVE_UNKNOWN_NAME.*"Helth"/,
    ],
    ['an id as text', editedJson((f) => (f.singletons.Health = '1')), /SAVE_DAMAGED.*singleton "Health"/],
    [
        'an id with none after it',
        editedJson((f) => (f.entities[0].id = 2 ** 53 - 1)),
        /SAVE_DAMAGED.*id counter/,
    ],
    ['a misspelt key', editedJson((f) => (f.entities[0].componets = {})), /SAVE_UNKNOWN_NAME.*"componets"/],
    [
        'a wrong value',
        editedJson((f) => (holderOf(f, 'Health').hp = 0.5)),
        /INVALID_VALUE.*entity \d+: Health.hp/,
    ],
    [
        'a wrong nested value',
        editedJson((f) => (holderOf(f, 'Bag').hand.name = 1)),
        /entity \d+: Bag.hand.name/,
    ],
    ['one id twice', editedJson((f) => (f.entities[1].id = f.entities[0].id)), /SAVE_DAMAGED.*twice/],
    ['one table twice', edited((b) => b.tables.push(b.tables[0])), /SAVE_DAMAGED.*twice/],
    [
        'a column that is too short',
        edited((b) => (tableOf(b, 'Health').columns[0][2] = Uint8Array.of(0))),
        /wrong number/,
    ],
    ['a field called __proto__', editedJson(() => {}).replace('"hp"', '"__proto__"'), /SAVE_DAMAGED/],
    ['deep JSON', '{"a":'.repeat(1e5), /SAVE_TOO_LARGE.*nesting/],
    ['deep arrays', sealed(Buffer.alloc(1e5, 0x91)), /SAVE_TOO_LARGE.*nesting/],
    [
        'an array that claims 4 billion items',
        sealed(Buffer.from('ddffffffff', 'hex')),
        /SAVE_TOO_LARGE.*maxValues/,
    ],
    [
        'an array that claims a million',
        sealed(Buffer.from('dd000f4240', 'hex')),
        /SAVE_DAMAGED.*ends in the middle/,
    ],
    [
        'a matcher that takes ages to check',
        editedJson(
            (f) =>
                (f.groups[0].match = [
                    ...Array(40).fill(['anyOf', 'Bag', 'Hit']),
                    ['notAllOf', 'Bag', 'Hit'],
                ]),
        ),
        /SAVE_TOO_LARGE.*choices/,
    ],
])('%s is refused, and the world is untouched', (_, data, message) => {
    expect(refusalOf(data)).toMatch(message);
    expect(refusalOf(data, {}, merge)).toMatch(/^\[/);
});

test.each(['maxBytes', 'maxEntities', 'maxValues'])('the limit %s can be lowered', (option) => {
    for (const data of [bytes, text])
        expect(refusalOf(data, { [option]: 5 })).toMatch(new RegExp(`SAVE_TOO_LARGE.*${option}`));
});

test.each<[string, (world: ecs.World, options: any) => unknown]>([
    ['load', (world, options) => load(world, bytes, options)],
    ['merge', (world, options) => merge(world, bytes, options)],
    ['loadReplay', (world, options) => loadReplay(world, bytes, () => {}, options)],
    ['new Timeline', (world, options) => new Timeline(world, () => {}, options)],
    ['new UndoHistory', (world, options) => new UndoHistory(world, options)],
    [
        'new SaveSlots',
        (_, options) => new SaveSlots({ getItem: () => null, setItem() {}, removeItem() {} }, options),
    ],
])('%s refuses a misspelt option', (call, use) => {
    expect(refusal(() => use(new ecs.World(), { skipUnkown: true }))).toContain(
        `${call}(): "skipUnkown" is not a key`,
    );
});

test('skipUnknown reads the rest, and reports what it passed over', () => {
    const world = new ecs.World();
    const newer = edited((b) => ((tableOf(b, 'Health').name = 'Mana'), (b.future = 1)), [83, 2, 1, 0]);
    expect(load(world, newer, { skipUnknown: true }).skipped).toEqual([
        'what version 2 of the save format adds',
        'the key "future" in the file',
        'the component or tag "Mana"',
    ]);
    expect(world.activeEntityCount()).toBe(source.activeEntityCount());
    const nested = editedJson((f) => (holderOf(f, 'Bag').hand.edge = 1));
    expect(load(world, nested, { skipUnknown: true }).skipped).toEqual(['a field inside Bag.hand']);
    const unreadable = edited(() => {}, [83, 2, 2, 0]);
    expect(refusalOf(unreadable, { skipUnknown: true })).toMatch(/SAVE_TOO_NEW.*Update the game\.$/);
});

test("a value that a resource's setter refuses leaves the world untouched", () => {
    @named('Picky')
    class Picky {
        private held = 1;
        @field.i32 get value() {
            return this.held;
        }
        set value(value) {
            if (value === 0) throw new Error('not zero');
            this.held = value;
        }
    }
    expect(new Picky().value).toBe(1);
    expect(refusalOf(editedJson((f) => (f.resources.Picky = { value: 0 })))).toMatch(/Picky.value.*not zero/);
});

test('a constructor that throws leaves the world untouched', () => {
    let left = 3;
    @ecs.register('Fragile')
    class Fragile extends ecs.Comp {
        constructor() {
            super();
            if (left-- === 0) throw new ecs.EcsError('BAD_ARGUMENT', 'worn out');
        }
    }
    const world = new ecs.World();
    for (let i = 0; i < 2; i++) world.createEntityWithComp(Fragile);
    expect(refusalOf(save(world))).toMatch(/worn out/);
});

describe('a seeded fuzz, with the checksum made right so that the damage gets further in', () => {
    const dice = new Dice();
    const pick = <T>(list: T[]): T => list[dice.roll(list.length)];
    const JUNK = [
        null,
        true,
        -1,
        0,
        1,
        2,
        7,
        0.5,
        2 ** 31,
        2 ** 53,
        '',
        'Health',
        'Hero',
        'Dice',
        'aside',
        'resource',
        'event',
        'constructor',
        '__proto__',
        'toString',
    ];

    function spoilTree(root: any): any {
        const places: [any, string][] = [];
        const collect = (node: any) => {
            if (typeof node !== 'object' || node === null || node instanceof Uint8Array) return;
            for (const key of Object.keys(node)) places.push([node, key]);
            Object.values(node).forEach(collect);
        };
        collect(root);
        const [[node, key], [otherNode, otherKey]] = [pick(places), pick(places)];
        const value = node[key];
        if (value instanceof Uint8Array && dice.roll(4) > 0)
            value[dice.roll(value.length)] = dice.roll(pick([4, 40, 256]));
        else if (dice.roll(5) === 0) delete node[key];
        else
            node[key] = pick([
                pick(JUNK),
                pick(JUNK),
                [pick(JUNK)],
                { [pick(JUNK) as string]: { polluted: 1 } },
                otherNode[otherKey],
            ]);
        return root;
    }

    function spoilBody(file: Uint8Array): Uint8Array {
        let body = file.slice(16);
        if (dice.roll(3) === 0) body[dice.roll(body.length)] = dice.roll(256);
        else body = encode(spoilTree(decode(body)));
        return sealed(body, [...file.subarray(4, 8)]);
    }

    const recorded = newGame(4, 8);
    const timeline = new Timeline(recorded.world, recorded.step);
    for (let i = 0; i < 4; i++) timeline.schedule(new Mutate(), i);
    timeline.advance(4);
    const replay = saveReplay(timeline);

    test.each<[string, () => any, (world: ecs.World, data: any) => unknown]>([
        ['load', () => spoilBody(bytes), load],
        [
            'load of JSON',
            () => editedJson(spoilTree),
            (world, data) => load(world, data, { skipUnknown: dice.roll(2) > 0 }),
        ],
        ['merge', () => spoilBody(bytes), merge],
        ['loadReplay', () => spoilBody(replay), (world, data) => loadReplay(world, data, () => {})],
    ])('%s: no crash, no pollution, and a world that is untouched or sound', (_, spoil, read) => {
        const rounds = Number(process.env.FUZZ_ROUNDS || 200);
        let refused = 0;
        let game = newGame(1, 3);
        for (let round = 0; round < rounds; round++) {
            let data: any;
            try {
                data = spoil();
            } catch {
                // The spoiling made a cycle.
                continue;
            }
            const before = hex(save(game.world));
            const { heapUsed, arrayBuffers } = process.memoryUsage();
            const started = process.cpuUsage();
            const outcome = refusal(() => read(game.world, data));
            // Caps that only a runaway reaches: a file of a few kilobytes takes milliseconds.
            expect(process.cpuUsage(started).user).toBeLessThan(5e6);
            const now = process.memoryUsage();
            expect(now.heapUsed + now.arrayBuffers - heapUsed - arrayBuffers).toBeLessThan(100e6);
            if (outcome !== 'accepted') {
                refused++;
                expect(hex(save(game.world))).toBe(before);
                continue;
            }
            for (const { matcher, count } of game.world.listGroups())
                expect(count).toBe(game.world.listEntities().filter((e) => matcher.isMatch(e)).length);
            load(new ecs.World(), save(game.world));
            game.run(2);
            game = newGame(round, 3);
        }
        expect(refused).toBeGreaterThan(rounds / 4);
        expect(refused).toBeLessThan(rounds);
        expect(Object.keys(Object.prototype).concat(Object.keys(Array.prototype))).toEqual([]);
    });
});
