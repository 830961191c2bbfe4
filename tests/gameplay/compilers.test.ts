import { createRequire } from 'node:module';
import ts from 'typescript';
import { ecs } from 'creator-ecs';
import * as gameplay from 'creator-ecs/gameplay';
import * as schema from 'creator-ecs/schema';

const load = createRequire(__filename);

const typescript = (compiler: typeof ts, compilerOptions: object) => (source: string) =>
    compiler.transpileModule(source, { compilerOptions }).outputText;

const creator3 = (loose: boolean) => (source: string) =>
    load('@babel/core').transformSync(source, {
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

test.each<[string, (source: string) => string]>([
    ['Creator 2.4', typescript(load('typescript-3.9'), { target: 'ES5', experimentalDecorators: true })],
    ['Creator 3 preview', creator3(false)],
    ['Creator 3 loose build', creator3(true)],
    ['standard decorators', typescript(ts, { target: 'ES2022' })],
])('injected fields and messages work when compiled as for %s', (label, compile) => {
    const code = compile(`
        @named(${JSON.stringify(label)})
        class Ping { @field.i32 value = 1; note: string; }
        const Gain = new Token('Gain');
        class Amplifier { @inject(Gain) gain!: number; }
        class Base extends ecs.CustomSystem { @inject(Amplifier) amplifier!: Amplifier; }
        class Echo extends Base {
            systemName = 'Echo';
            @inject(writerOf(Ping)) out: any;
            @inject(readerOf(Ping)) pings: any = null;
            run() {
                this.out.send().value *= this.amplifier.gain;
                result.push(this.pings.next().value);
            }
        }
        const result = [];
        const services = [Amplifier, service(Gain, () => 3)];
        const feature = defineFeature('Sound', { services, systems: (group) => group.add(new Echo()) });
        new ecs.RootSystem(new ecs.World()).add(new FixedStep('tick', { step: 1, maxSteps: 40 }).add(new Features(feature))).execute(40);`);
    const scope = { ecs, ...gameplay, ...schema };
    const result = new Function(...Object.keys(scope), `${code}\nreturn result;`)(...Object.values(scope));
    expect(result).toEqual(new Array(40).fill(3));
});
