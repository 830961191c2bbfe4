// The limits on a file hold exactly, so that a sound save is never refused and a huge one never read.
import { encode, ExtData } from '@msgpack/msgpack';
import { ecs } from 'creator-ecs';
import { load, loadReplay, save, saveJson, saveReplay, Timeline } from 'creator-ecs/save';
import { Bag, refusal } from './fixtures';
import { sealed } from './sealing';
import { BYTES, groupOf, list, outcomeOf, TEXT, withBody, withJson } from './small-save';

const tooLarge = (limit: number, what: string, option?: string) =>
    `[SAVE_TOO_LARGE] load(): the file has more than ${limit} ${what}.` +
    (option ? ` If it can be trusted, raise the option ${option}.` : '');

test.each<[string, Uint8Array | string, string, number, string]>([
    ['bytes', BYTES, 'maxBytes', BYTES.length, 'bytes'],
    ['text', TEXT, 'maxBytes', TEXT.length, 'characters'],
    ['the bytes of text', Buffer.from(TEXT), 'maxBytes', TEXT.length, 'bytes'],
    ['bytes', BYTES, 'maxEntities', 6, 'entities'],
    ['text', TEXT, 'maxEntities', 6, 'entities'],
    [
        'bytes with wide lists',
        withBody((b) => (b.ids = list(0, 1, 0, 3, 4, 5, 6))),
        'maxEntities',
        6,
        'entities',
    ],
])('%s are read up to the limit, and no further', (_, data, option, size, what) => {
    expect(outcomeOf(data, { [option]: size })).toBe('accepted');
    expect(outcomeOf(data, { [option]: size - 1 })).toBe(tooLarge(size - 1, what, option));
});

test('maxBytes holds for a replay too', () => {
    const replay = saveReplay(new Timeline(new ecs.World(), () => {}));
    const maxBytes = replay.length - 1;
    expect(refusal(() => loadReplay(new ecs.World(), replay, () => {}, { maxBytes }))).toMatch(
        /SAVE_TOO_LARGE.* bytes.*maxBytes/,
    );
});

test('too many entities are refused before they are looked at', () => {
    const longList = withBody((b) => (b.free = new Uint8Array(1000).fill(255)));
    const manyEntities = withJson((f) => f.entities.push({}, {}));
    for (const data of [longList, manyEntities])
        expect(outcomeOf(data, { maxEntities: 6 })).toBe(tooLarge(6, 'entities', 'maxEntities'));
});

test.each(['maxBytes', 'maxEntities', 'maxValues'])('%s must be a whole number', (option) => {
    expect(outcomeOf(BYTES, { [option]: 0.5 })).toMatch(new RegExp(`BAD_ARGUMENT.*${option}`));
});

describe('maxValues', () => {
    const filled = <T>(count: number, item: T): T[] => Array(count).fill(item);
    const mapOf = (count: number) => Object.fromEntries(filled(count, 0).map((_, i) => [`k${i}`, 0]));
    // 0x9f starts an array of 15, so a reader that loses its place counts too many.
    const bytesOf = (count: number) => new Uint8Array(count).fill(0x9f);

    test.each<[string, unknown[], number]>([
        ['small numbers', [0, 127, -1, -32, null, true, false], 0],
        [
            'wide numbers',
            [0x9f, 0x9f9f, 0x9f9f9f9f, 0x9f9f9f9f9f, -97, -0x6061, -0x60606061, -0x6060606061, 0.1],
            0,
        ],
        ['strings', [0, 1, 15, 16, 127, 128, 32768].map((count) => 'ß'.repeat(count)), 0],
        ['binary data', [0, 255, 256, 65536].map(bytesOf), 0],
        ['extensions', [1, 2, 3, 4, 8, 16, 256, 65536].map((count) => new ExtData(1, bytesOf(count))), 0],
        ['arrays', [0, 1, 15, 16, 65536].map((count) => filled(count, 0)), 65568],
        ['maps', [0, 1, 15, 16].map(mapOf), 64],
    ])('counts each of the %s in a binary file once', (_, items, nested) => {
        const data = sealed(encode([...items, [0]]));
        const count = 1 + items.length + nested + 2;
        expect(outcomeOf(data, { maxValues: count })).toContain('the body must be an object');
        expect(outcomeOf(data, { maxValues: count - 1 })).toBe(tooLarge(count - 1, 'values', 'maxValues'));
    });

    test('counts the values of a text, and not the signs inside its strings', () => {
        const text = '{"a":[1,2],"{[,\\",":{"b":"\\\\"},"c":0}';
        expect(outcomeOf(text, { maxValues: 6 })).toContain('NOT_A_SAVE');
        expect(outcomeOf(text, { maxValues: 5 })).toBe(tooLarge(5, 'values', 'maxValues'));
    });

    test('counts the gaps in a table whose rows each have a field of their own', () => {
        const entities = filled(40, 0).map((_, i) => ({
            id: i + 1,
            components: { Marker: { [`f${i}`]: 0 } },
        }));
        const text = JSON.stringify({ format: 'creator-ecs/save', version: 1, entities });
        expect(outcomeOf(text, { maxValues: 1600, skipUnknown: true })).toBe('accepted');
        expect(outcomeOf(text, { maxValues: 1599 })).toBe(tooLarge(1599, 'values', 'maxValues'));
    });
});

test.each([save, saveJson])('the deepest value that can be saved can be loaded', (write) => {
    const world = new ecs.World();
    const bag = world.getSingleton(Bag);
    let data = write(world);
    let depth = 0;
    while (refusal(() => ((bag.extra = { in: bag.extra }), (data = write(world)))) === 'accepted') depth++;
    const copy = new ecs.World();
    load(copy, data);
    expect(depth).toBeGreaterThan(90);
    expect(copy.getSingleton(Bag).extra).toEqual((bag.extra as any).in);
});

describe('the groups of a file', () => {
    const choices = (count: number) => [
        ...Array(count).fill(['anyOf', 'Bag', 'Hit']),
        ['notAllOf', 'Bag', 'Hit'],
    ];

    test.each<[number, string, (file: any, count: number) => unknown]>([
        [4096, 'groups', (f, count) => (f.groups = Array(count).fill({ match: [['allOf', 'Ghost']] }))],
        [
            64,
            'rules in one matcher',
            (f, count) => (f.groups[0].match = Array(count).fill(['anyOf', 'Bag', 'Hit'])),
        ],
        [
            1024,
            'systems on one group',
            (f, count) => (groupOf(f, 'Hit').systems = Array(count).fill(groupOf(f, 'Hit').systems[0])),
        ],
    ])('may have %i %s', (limit, what, edit) => {
        expect(outcomeOf(withJson((f) => edit(f, limit)))).toBe('accepted');
        expect(outcomeOf(withJson((f) => edit(f, limit + 1)))).toBe(tooLarge(limit, what));
    });

    test('share one allowance of choices', () => {
        const withGroups = (...counts: number[]) =>
            outcomeOf(withJson((f) => (f.groups = counts.map((count) => ({ match: choices(count) })))));
        expect(withGroups(18)).toBe('accepted');
        expect(withGroups(17, 17, 1)).toBe(tooLarge(2 ** 18, 'combinations of choices in its matchers'));
    });
});
