import { createRequire } from 'node:module';
import ts from 'typescript';
import * as schema from 'creator-ecs/schema';
import { expectError } from './fixtures';

// Loaded untyped: these packages ship no declarations that the tests could use.
const load = createRequire(__filename);
const babel = load('@babel/core');

const typescript = (compiler: typeof ts, options: Record<string, string | boolean>) => (source: string) =>
    compiler.transpileModule(source, { compilerOptions: options }).outputText;

const creator3 = (loose: boolean) => (source: string) =>
    babel.transformSync(source, {
        filename: 'script.ts',
        configFile: false,
        babelrc: false,
        presets: [
            [load('@babel/preset-env'), { loose, modules: false }],
            [
                load('@cocos/creator-programming-babel-preset-cc').default,
                { allowDeclareFields: true, useDefineForClassFields: true },
            ],
        ],
    }).code;

const standard = typescript(ts, { target: 'ES2022' });

/** Runs compiled code that leaves its outcome in `result`. */
function run(code: string, scope: object = {}) {
    const names = { ...schema, ...scope };
    return new Function(...Object.keys(names), `${code}\nreturn result;`)(...Object.values(names));
}

describe.each<[string, (source: string) => string]>([
    ['Creator 2.4', typescript(load('typescript-3.9'), { target: 'ES5', experimentalDecorators: true })],
    ['Creator 3 preview', creator3(false)],
    ['Creator 3 loose build', creator3(true)],
    ['TypeScript with define semantics', typescript(ts, { target: 'ES2022', experimentalDecorators: true })],
    ['standard decorators', standard],
])('compiled as for %s', (label, compile) => {
    it('keeps initialisers, order and inheritance beside other decorators', () => {
        const seenByProperty = [];
        const seenByClass = [];
        const { Base, Derived } = run(
            compile(`
                enum Team { Red, Blue }
                class Base { @property @field.f32 x = 1.5; @field.string bare: string; }
                @inspect @named(${JSON.stringify(label)})
                class Derived extends Base {
                    @field.enum(Team) @property team = Team.Blue;
                    @field.array(field.u8) list = [1];
                }
                const result = { Base, Derived };`),
            {
                // Cocos' @property reads the default from Babel's initialiser in the same way.
                property: (_target, _key, descriptor) =>
                    void seenByProperty.push(descriptor?.initializer?.()),
                inspect: (ctor, context) => void seenByClass.push(schema.fieldsOf(ctor, context).length),
            },
        );
        expect(schema.describeSchema(Base)).toBe('{x:f32,bare:string}');
        expect(schema.describeSchema(Derived)).toBe(
            '{x:f32,bare:string,team:enum<Red=0,Blue=1>,list:array<u8>}',
        );
        expect(schema.defaultsOf(Derived)).toEqual({ x: 1.5, bare: '', team: 1, list: [1] });
        expect(schema.findClass(label)).toBe(Derived);
        expect(seenByClass).toEqual([4]);
        expect(seenByProperty).toEqual(label.startsWith('Creator 3') ? [1.5, 1] : [undefined, undefined]);
    });

    it.each([
        ['@field.f32 static x = 0;', 'INVALID_FIELD'],
        ['@field.f32 method() {}', 'INVALID_FIELD'],
        ['@field.f32() x = 0;', 'INVALID_FIELD'],
        ['@field.instance x = null;', 'BAD_ARGUMENT'],
        ['@field.f32 @field.u8 x = 0;', 'FIELD_CONFLICT'],
        ['@field.u8 inherited = 0;', 'FIELD_CONFLICT'],
    ])('refuses %s', (member, code) => {
        const source = `class A { @field.f32 inherited = 0; } class B extends A { ${member} } const result = fieldsOf(B);`;
        expectError(() => run(compile(source)), code);
    });
});

describe('a standard decorator', () => {
    it('refuses a private field', () => {
        expectError(() => run(standard('class A { @field.f32 #x = 0; }')), 'INVALID_FIELD', 'public');
    });

    it('says what to do where the compiler gives no metadata', () => {
        expectError(() => schema.field.f32(undefined, { kind: 'field', name: 'x' }), 'INVALID_FIELD', '5.2');
    });
});
