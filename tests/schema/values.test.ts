import fc from 'fast-check';
import { ecs } from 'creator-ecs';
import {
    checkValue,
    copyInto,
    copyValue,
    equalValues,
    field,
    fieldsOf,
    fromPlain,
    readInto,
    toPlain,
} from 'creator-ecs/schema';
import { expectError, Move, Sequence, Stats, Tags, Team, Unit, Vec3 } from './fixtures';

const RUNS = { seed: 7, numRuns: 200 };
const refs = [ecs.createEntity().ref(), ecs.createEntity().ref()];
const entities = {
    writeEntity: (ref: ecs.EntityRef) => ref.eid,
    readEntity: (eid: unknown) => refs.find((ref) => ref.eid === eid),
};

function instanceOf<T extends object>(ctor: new () => T, fields: { [K in keyof T]?: fc.Arbitrary<unknown> }) {
    return fc.record(fields as never).map((values) => Object.assign(new ctor(), values) as T);
}
const number = fc.oneof(fc.double(), fc.constantFrom(NaN, Infinity, -Infinity, -0));
const key = fc.constantFrom('a', 'b', '2', '1', '', 'constructor', 'toString', '$number', '$$number', '名');
const vector = instanceOf(Vec3, { x: number, y: number, z: number });
const stats = instanceOf(Stats, { level: fc.nat(255), speed: number });
const move = instanceOf(Move, { tick: fc.nat(), to: vector });
const dictionary = <T>(of: fc.Arbitrary<T>) => fc.dictionary(key, of, { maxKeys: 3, noNullPrototype: true });
const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(null, true, 'NaN', 'text'),
        number,
        fc.array(tie('json'), { maxLength: 3 }),
        dictionary(tie('json')),
    ),
}));
const unit = instanceOf(Unit, {
    hp: fc.integer({ min: -32768, max: 32767 }),
    angle: number,
    awake: fc.boolean(),
    title: fc.string(),
    team: fc.constantFrom(Team.Red, Team.Blue),
    target: fc.constantFrom(null, ...refs),
    weakness: fc.constantFrom<unknown>(null, Unit, Tags.Frozen),
    position: vector,
    path: fc.array(vector, { maxLength: 3 }),
    stats,
    bonus: fc.option(stats),
    bag: fc
        .array(fc.tuple(fc.oneof(key, fc.constant('__proto__')), fc.nat(9)))
        .map((pairs) => new Map(pairs)),
    flags: dictionary(fc.boolean()),
    extra: json,
    order: fc.option(fc.oneof(move, instanceOf(Sequence, { steps: fc.array(move, { maxLength: 2 }) }))),
});

/** An account of a value that owes nothing to the code under test: classes, `Map` order and -0 all show. */
function dump(value: unknown): unknown {
    if (value instanceof ecs.EntityRef) return `ref ${value.eid}`;
    if (value instanceof Map) return ['Map', Array.from(value).map(dump)];
    if (Array.isArray(value)) return value.map(dump);
    if (typeof value !== 'object' || value === null) return value;
    const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
    return [Object.getPrototypeOf(value).constructor.name, entries.map(dump)];
}

function objectsIn(value: unknown): unknown[] {
    if (typeof value !== 'object' || value === null || value instanceof ecs.EntityRef) return [];
    return [value, ...Object.values(value).flatMap(objectsIn)];
}

describe('any value', () => {
    it('survives JSON text, as a new instance and over an old one', () => {
        const property = fc.property(unit, unit, (value, old) => {
            const data = JSON.parse(JSON.stringify(toPlain(Unit, value, entities)));
            expect(dump(fromPlain(Unit, data, entities))).toEqual(dump(value));
            expect(dump(readInto(Unit, old, data, entities))).toEqual(dump(value));
        });
        fc.assert(property, RUNS);
    });

    it('is copied whole, sharing nothing', () => {
        const property = fc.property(unit, unit, (value, old) => {
            const originals = new Set(objectsIn(value));
            for (const copy of [copyValue(Unit, value), copyInto(Unit, old, value)]) {
                expect(dump(copy)).toEqual(dump(value));
                expect(equalValues(Unit, copy, value)).toBe(true);
                expect(objectsIn(copy).filter((object) => originals.has(object))).toEqual([]);
            }
        });
        fc.assert(property, RUNS);
    });

    it('is unequal exactly when a field differs', () => {
        const text = (value: unknown) => fc.stringify(dump(value));
        const property = fc.property(unit, unit, (a, b) => {
            for (const { name } of fieldsOf(Unit)) {
                const changed = Object.assign(new Unit(), a, { [name]: b[name] });
                expect(equalValues(Unit, a, changed)).toBe(text(a[name]) === text(b[name]));
            }
        });
        fc.assert(property, RUNS);
    });

    it('is either read into a valid value or refused with nothing changed', () => {
        const names = fieldsOf(Unit).map((info) => info.name);
        const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), json);
        const property = fc.property(
            unit,
            unit,
            fc.constantFrom(...names),
            junk,
            (target, other, name, bad) => {
                const before = dump(target);
                const data = { ...(toPlain(Unit, other, entities) as object), [name]: bad };
                try {
                    readInto(Unit, target, data, entities);
                } catch (error) {
                    expect(error.message).toContain(`[INVALID_VALUE] readInto(): Unit.${name}`);
                    expect(dump(target)).toEqual(before);
                }
                checkValue(Unit, target);
            },
        );
        fc.assert(property, { ...RUNS, numRuns: 500 });
    });
});

describe('the plain form', () => {
    it('stays as documented', () => {
        const value = Object.assign(new Unit(), {
            angle: -0,
            target: refs[0],
            weakness: Tags.Frozen,
            bag: new Map([['gold', 3]]),
            extra: [NaN, { $number: 1 }],
            order: new Move(),
        });
        expect(toPlain(Unit, value, entities)).toEqual({
            hp: 10,
            angle: '-0',
            awake: true,
            title: '',
            team: 0,
            target: refs[0].eid,
            weakness: 'Frozen',
            position: { x: 1, y: 2, z: 3 },
            path: [],
            stats: { level: 1, speed: 2 },
            bonus: null,
            bag: { gold: 3 },
            flags: {},
            extra: [{ $number: 'NaN' }, { $$number: 1 }],
            order: { type: 'Move', fields: { tick: 0, to: { x: 0, y: 0, z: 0 } } },
        });
    });

    it('may name enum members, list axes and leave parts out', () => {
        const value = fromPlain(Unit, {
            team: 'Blue',
            path: [[4, 5, 6]],
            position: { y: 9 },
            stats: { level: 3 },
        });
        expect(value).toMatchObject({ hp: 10, team: Team.Blue, stats: { level: 3, speed: 2 } });
        expect([value.position, value.path[0]]).toStrictEqual([new Vec3(1, 9, 3), new Vec3(4, 5, 6)]);
    });

    it.each<[object, string]>([
        [{ hp: 1.5 }, 'Unit.hp must be an integer from -32768 to 32767, but is 1.5'],
        [{ angle: '1' }, 'Unit.angle must be a number, but is "1"'],
        [{ team: 1 }, 'Unit.team must be one of 0 (Red), 5 (Blue)'],
        [{ path: [[0, 0, 0], { y: null }] }, 'Unit.path[1].y must be a number'],
        [{ position: [1, 2] }, 'Unit.position must be { x, y, z }'],
        [{ stats: { levle: 1 } }, 'Unit.stats has no field "levle". Its fields are level, speed'],
        [{ bag: { 'a b': -1 } }, 'Unit.bag["a b"] must be an integer'],
        [{ bag: Array(2).fill(['a', 1]) }, 'has the key "a" twice'],
        [{ weakness: 'Nope' }, 'registered component or tag'],
        [{ target: 1 }, 'Unit.target must be null'],
        [{ order: { type: 'Nope' } }, 'is not known'],
        [{ order: { type: 'Unit' } }, 'does not extend Order'],
        [{ extra: { $number: 'x' } }, 'reserved key'],
    ])('refuses %j with its path', (data, message) => {
        expectError(() => fromPlain(Unit, data), 'INVALID_VALUE', message);
    });

    it('takes its wording from the caller, and skips unknown fields on request', () => {
        const options = { call: 'spawn', path: 'Orc.Unit' };
        expectError(() => fromPlain(Unit, { hp: 'x' }, options), 'INVALID_VALUE', 'spawn(): Orc.Unit.hp');
        expect(fromPlain(Stats, { gone: 1, level: 4 }, { skipUnknown: true })).not.toHaveProperty('gone');
    });

    it('never changes a prototype', () => {
        const poison = JSON.parse('{ "__proto__": { "polluted": true } }');
        expectError(() => fromPlain(Unit, poison), 'INVALID_VALUE', '__proto__');
        for (const name of ['position', 'stats', 'bag', 'flags', 'extra']) {
            expectError(() => fromPlain(Unit, { [name]: poison }), 'INVALID_VALUE', '__proto__');
        }
        expectError(() => toPlain(field.json, poison), 'INVALID_VALUE', '__proto__');
        expect(fromPlain(Unit, poison, { skipUnknown: true })).not.toHaveProperty('polluted');
        expect(copyValue(field.json, poison).polluted).toBeUndefined();
    });
});

describe('checkValue', () => {
    it.each(['i8', 'u8', 'i16', 'u16', 'i32', 'u32'] as const)(
        'accepts what a typed array of %s holds',
        (kind) => {
            const Typed = globalThis[`${kind[0] === 'u' ? 'Uint' : 'Int'}${kind.slice(1)}Array`];
            const { min, max } = field[kind];
            expect(Array.from(Typed.of(min, max, max + 1))).toEqual([min, max, min]);
            checkValue(field.array(field[kind]), [min, max]);
            for (const bad of [min - 1, max + 1, 0.5, NaN, null]) {
                expectError(() => checkValue(field[kind], bad), 'INVALID_VALUE');
            }
        },
    );

    it.each<[string, unknown, string]>([
        ['target', ecs.createEntity(), 'entity.ref()'],
        ['target', { eid: 1 }, 'an EntityRef'],
        ['weakness', Stats, 'registered'],
        ['stats', { level: 1, speed: 1 }, 'an instance of Stats'],
        ['stats', new (class extends Stats {})(), 'subclass'],
        ['order', new (class extends Move {})(), 'no stable name'],
        ['order', new Unit(), 'an instance of Order'],
        ['bag', new Map([[1, 1]]), 'string keys'],
        ['extra', { at: new Date(0) }, 'Unit.extra.at must be plain data'],
    ])('refuses a %s that could not be read back (%#)', (name, value, message) => {
        const holder = Object.assign(new Unit(), { [name]: value });
        expectError(() => checkValue(Unit, holder), 'INVALID_VALUE', message);
    });

    it('needs no entity functions, unlike toPlain', () => {
        checkValue(field.entity, refs[0]);
        expectError(() => toPlain(field.entity, refs[0]), 'INVALID_VALUE', 'writeEntity');
    });
});

describe('limits', () => {
    it('stop every operation on a value that contains itself', () => {
        const list: unknown[] = [];
        list.push(list, list);
        const sequence = new Sequence();
        sequence.steps.push(sequence);
        const compare = (type, value) => equalValues(type, value, value);
        for (const operation of [checkValue, toPlain, copyValue, compare]) {
            expectError(() => operation(field.json, list), 'VALUE_TOO_LARGE', '100 deep');
            expectError(() => operation(field.instance(), sequence), 'VALUE_TOO_LARGE', '100 deep');
        }
        expectError(() => fromPlain(field.json, list), 'VALUE_TOO_LARGE', '100 deep');
    });

    it.each<[object, unknown, unknown]>([
        [{ maxDepth: 2 }, [[1]], [[[1]]]],
        [{ maxValues: 3 }, [[1], 2], [[1], [2]]],
        [{ maxStringLength: 2 }, ['ab'], ['abc']],
        [{ maxStringLength: 2 }, { ab: 1 }, { abc: 1 }],
        [{}, [], new Array(1e9)],
    ])('%j admits a value at the limit and refuses one past it', (limits, fits, tooLarge) => {
        for (const operation of [toPlain, fromPlain] as Array<typeof toPlain>) {
            expect(operation(field.json, fits, limits)).toEqual(fits);
            expectError(() => operation(field.json, tooLarge, limits), 'VALUE_TOO_LARGE');
        }
    });
});

describe.each<[string, (target: Unit, source: Unit) => unknown]>([
    ['copyInto', (target, source) => copyInto(Unit, target, source)],
    ['readInto', (target, source) => readInto(Unit, target, toPlain(Unit, source))],
])('%s', (_, write) => {
    const source = Object.assign(new Unit(), { position: { x: 7, y: 8, z: 9 } });
    source.stats.level = 9;

    it('writes vectors and nested objects in place, and keeps undeclared members', () => {
        const target = new Unit();
        const { position, stats } = target;
        stats.local = 'mine';
        write(target, source);
        expect(target.position).toBe(position);
        expect(target.stats).toBe(stats);
        expect([position, stats.level, stats.local]).toStrictEqual([new Vec3(7, 8, 9), 9, 'mine']);
    });

    it('replaces a frozen vector with one of its class', () => {
        const target = Object.assign(new Unit(), { position: Object.freeze(new Vec3()) });
        write(target, source);
        expect(target.position).toStrictEqual(new Vec3(7, 8, 9));
    });

    it('calls the setter of a vector whose getter returns a copy', () => {
        const set = jest.fn();
        write(Object.defineProperty(new Unit(), 'position', { get: () => new Vec3(), set }), source);
        expect(set.mock.calls).toEqual([[new Vec3(7, 8, 9)]]);
    });
});

it('readInto takes back its writes when a setter throws', () => {
    const target = Object.defineProperty(new Unit(), 'extra', {
        set() {
            throw new Error('refused');
        },
    });
    expect(() => readInto(Unit, target, { hp: 1, position: [0, 0, 0], extra: 1 })).toThrow('refused');
    expect([target.hp, target.position]).toEqual([10, new Vec3(1, 2, 3)]);
});

describe('entity references', () => {
    it('are mapped at any depth of a copy', () => {
        const type = field.map(field.array(field.entity));
        const copy = copyValue(type, new Map([['a', [refs[0], null]]]), { mapEntity: () => refs[1] });
        expect(copy.get('a')[0]).toBe(refs[1]);
        expect(copy.get('a')[1]).toBeNull();
    });

    it('differ across worlds unless the caller compares them by id', () => {
        const [a, b] = [new ecs.World(), new ecs.World()].map((world) => world.createEntity().ref());
        expect(equalValues(field.entity, a, b)).toBe(false);
        expect(equalValues(field.entity, a, b, { sameEntity: (x, y) => x.eid === y.eid })).toBe(true);
    });
});

describe('options', () => {
    const calls: Record<string, (options: never) => unknown> = {
        toPlain: (options) => toPlain(Stats, new Stats(), options),
        fromPlain: (options) => fromPlain(Stats, {}, options),
        readInto: (options) => readInto(Stats, new Stats(), {}, options),
        copyValue: (options) => copyValue(Stats, new Stats(), options),
        copyInto: (options) => copyInto(Stats, new Stats(), new Stats(), options),
        equalValues: (options) => equalValues(Stats, new Stats(), new Stats(), options),
    };

    it.each(Object.keys(calls))('%s refuses a misspelt key, and what is no object', (call) => {
        expectError(() => calls[call]({ maxDeph: 1 } as never), 'BAD_ARGUMENT', `${call}(): "maxDeph"`);
        expectError(() => calls[call](null as never), 'BAD_ARGUMENT');
    });

    it.each(['maxDepth', 'maxValues', 'maxStringLength'])('a %s of NaN does not lift the limit', (key) => {
        expectError(() => calls.fromPlain({ [key]: NaN } as never), 'BAD_ARGUMENT', key);
    });
});

it('says to add @field when data is read into a class that has none', () => {
    expectError(() => fromPlain(class {}, { hp: 1 }), 'INVALID_VALUE', '@field');
});
