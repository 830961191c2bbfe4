import { ecs } from 'creator-ecs';
import {
    defaultsOf,
    defaultValue,
    defineFields,
    describeSchema,
    field,
    fieldsOf,
    findClass,
    fromPlain,
    named,
    nameOf,
    toPlain,
} from 'creator-ecs/schema';
import { expectError, Move, Stats, Team, Unit, Vec3 } from './fixtures';

const namesOf = (ctor: Parameters<typeof fieldsOf>[0]) => fieldsOf(ctor).map((info) => info.name);
const fresh = () => class {};

describe('fieldsOf', () => {
    it('lists base fields first and leaves the base and siblings alone', () => {
        class Base {
            @field.f32 b = 0;
            @field.f32 a = 0;
        }
        class Middle extends Base {}
        class Left extends Middle {
            @field.bool left = true;
        }
        class Right extends Middle {
            @field.bool right = true;
        }
        expect([Left, Right, Base].map(namesOf)).toEqual([
            ['b', 'a', 'left'],
            ['b', 'a', 'right'],
            ['b', 'a'],
        ]);
        expect(fieldsOf(Left)[0].type).toBe(field.f32);
    });

    it('returns one frozen array', () => {
        expect(fieldsOf(Unit)).toBe(fieldsOf(Unit));
        expect(Array.isArray(fieldsOf(Unit)) && Object.isFrozen(fieldsOf(Unit))).toBe(true);
    });

    it('refuses a field added after the class or a subclass was read', () => {
        class Base {}
        class Derived extends Base {}
        expect(fieldsOf(Derived)).toEqual([]);
        expectError(() => defineFields(Base, { x: field.f32 }), 'INVALID_FIELD', 'after');
    });

    it.each([undefined, null, {}, field.f32.kind])('refuses %p as a class', (value) => {
        expectError(() => fieldsOf(value as never), 'BAD_ARGUMENT');
    });
});

describe('declaring', () => {
    it('works by plain calls', () => {
        const Point = fresh();
        defineFields(Point, { x: field.f32 });
        field.i8(Point.prototype, 'y');
        expect(describeSchema(Point)).toBe('{x:f32,y:i8}');
    });

    it('lets a subclass repeat a field with a new default', () => {
        class Base {
            @field.array(field.enum(Team)) teams = [Team.Red];
            @field.u8 other = 0;
        }
        class Derived extends Base {
            @field.array(field.enum(Team)) teams = [Team.Blue];
        }
        expect(namesOf(Derived)).toEqual(['teams', 'other']);
        expect(defaultsOf(Derived)).toEqual({ teams: [Team.Blue], other: 0 });
    });

    it.each([
        [field.f32, field.f64],
        [field.vec2, field.vec3],
        [field.array(field.u8), field.array(field.i8)],
        [field.array(field.u8), field.u8],
        [field.enum([1]), field.enum(['1'])],
        [field.object(Stats), field.object(Move)],
    ])('refuses a second, different type and declares nothing (%#)', (first, second) => {
        class Base {}
        class Derived extends Base {}
        defineFields(Base, { x: first });
        expectError(() => defineFields(Base, { x: second }), 'FIELD_CONFLICT', 'Base.x');
        expectError(() => defineFields(Derived, { y: first, x: second }), 'FIELD_CONFLICT', 'Derived.x');
        expect(namesOf(Derived)).toEqual(['x']);
    });

    it.each(['__proto__', 'constructor', 'prototype', 'toString', '', Symbol('s')])(
        'refuses the name %p',
        (name) => {
            expectError(
                () => field.f32(fresh().prototype, name as string),
                'INVALID_FIELD',
                'name of a field',
            );
        },
    );

    it('refuses a bare @field', () => {
        expectError(() => (field as any)(fresh().prototype, 'x'), 'INVALID_FIELD', '@field.f32');
    });

    it('refuses statics, methods, lone getters and instances', () => {
        const Class = fresh();
        expectError(() => field.f32(Class, 'x'), 'INVALID_FIELD', 'static');
        expectError(() => field.f32(Class.prototype, 'x', { value() {} }), 'INVALID_FIELD');
        expectError(() => field.f32(Class.prototype, 'x', { get: () => 1 }), 'INVALID_FIELD');
        expectError(() => field.f32(new Class(), 'x'), 'INVALID_FIELD');
        expect(fieldsOf(Class)).toEqual([]);
    });

    it.each(['array', 'map', 'record', 'nullable', 'object', 'instance', 'enum'])(
        'refuses field.%s used without its argument, or with an undefined one',
        (name) => {
            expectError(() => field[name](fresh().prototype, 'x'), 'BAD_ARGUMENT');
            expectError(() => field[name](undefined), 'BAD_ARGUMENT');
        },
    );

    it('reads numeric, string, mixed and aliased enums, and lists', () => {
        enum Mixed {
            Low = -1.5,
            // eslint-disable-next-line @typescript-eslint/no-duplicate-enum-values
            Alias = -1.5,
            Text = 'Low',
        }
        expect({ ...field.enum(Team) }).toEqual({ kind: 'enum', values: [0, 5], labels: ['Red', 'Blue'] });
        expect(field.enum(Mixed).values).toEqual([-1.5, 'Low']);
        expect(field.enum(['a', 2]).labels).toEqual(['a', '2']);
        expectError(() => field.enum([NaN]), 'BAD_ARGUMENT');
    });
});

describe('defaults', () => {
    it('come from a new instance each time, and from the type where there is no initialiser', () => {
        class Sparse {
            @field.f32 x: number;
            @field.vec3.as(Vec3) at: Vec3;
            @field.array(field.u8) list = [1];
        }
        expect(defaultsOf(Sparse)).toStrictEqual({ x: 0, at: new Vec3(), list: [1] });
        expect(defaultsOf(Sparse).list).not.toBe(defaultsOf(Sparse).list);
    });

    it('are valid for every type', () => {
        for (const { type } of fieldsOf(Unit)) expect(() => toPlain(type, defaultValue(type))).not.toThrow();
    });

    it('never construct a class that only its owner may construct', () => {
        const constructed = jest.fn();
        @ecs.register('View', false)
        class View extends ecs.Comp {
            @field.f32 alpha = constructed();
        }
        class SubView extends View {}
        class Hero extends ecs.Entity {}
        for (const ctor of [View, SubView, Hero]) {
            expect(defaultsOf(ctor)).toBeNull();
            expectError(() => fromPlain(ctor, {}), 'CANNOT_NEW');
        }
        expect(constructed).not.toHaveBeenCalled();
    });
});

describe('named', () => {
    it('looks up both ways, components included, and is not inherited', () => {
        expect([nameOf(Move), nameOf(Unit)]).toEqual(['Move', 'Unit']);
        expect([findClass('Move'), findClass('Unit')]).toEqual([Move, Unit]);
        expect([nameOf(class extends Move {}), nameOf(class extends Unit {})]).toEqual([
            undefined,
            undefined,
        ]);
        expect([findClass('constructor'), findClass('Frozen')]).toEqual([undefined, undefined]);
    });

    it('refuses a taken, second or empty name', () => {
        expectError(() => named('Move')(fresh()), 'NAME_TAKEN', 'Move');
        expectError(() => named('Unit')(fresh()), 'NAME_TAKEN', 'Unit');
        expectError(() => named('Walk')(Move), 'ALREADY_REGISTERED', 'Move');
        for (const name of ['', '__proto__', 7]) expectError(() => named(name as string), 'BAD_ARGUMENT');
        expect(findClass('Move')).toBe(Move);
    });

    it('hands a name to a new class while redefinition is allowed', () => {
        const [before, after] = [fresh(), fresh()];
        named('Reloaded')(before);
        ecs.allowRedefinition(true);
        try {
            named('Reloaded')(after);
        } finally {
            ecs.allowRedefinition(false);
        }
        expect(findClass('Reloaded')).toBe(after);
    });

    it('refuses to write a component whose name would read back as another class', () => {
        named('Twin')(fresh());
        class Twin extends ecs.Comp {}
        ecs.register('Twin')(Twin);
        expectError(() => toPlain(field.instance(), new Twin()), 'INVALID_VALUE', 'Rename');
    });
});

describe('describeSchema', () => {
    it('keeps its text, which handshakes hash', () => {
        expect(describeSchema(Unit)).toBe(
            '{hp:i16,angle:f32,awake:bool,title:string,team:enum<Red=0,Blue=5>,target:entity,' +
                'weakness:componentType,position:vec3,path:array<vec3>,stats:{level:u8,speed:f64},' +
                'bonus:nullable<{level:u8,speed:f64}>,bag:map<u16>,flags:record<bool>,extra:json,order:instance}',
        );
    });

    it('describes a class that contains itself, and quotes odd names', () => {
        const Tree = fresh();
        defineFields(Tree, { 'a:b': field.array(field.object(Tree)) });
        expect(describeSchema(Tree)).toBe('{"a:b":array<^1>}');
    });
});
