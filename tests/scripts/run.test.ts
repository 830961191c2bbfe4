import path from 'node:path';
import { node, temporaryFolder, writeFiles } from '../support/commands';

const folder = temporaryFolder();

function runProgram(code: string, ...args: string[]): string {
    writeFiles(folder, { 'main.ts': code });
    return node(['scripts/run.mjs', path.join(folder, 'main.ts'), ...args]);
}

test('a program gets the library, decorators, its arguments and its own folder', () => {
    const printed = runProgram(
        `import { ecs } from 'creator-ecs';
        @ecs.register('Speed') class Speed extends ecs.Comp { x = 3; }
        const { x } = ecs.createEntityWithComp(Speed);
        console.log(JSON.stringify([x, process.argv.slice(2), __dirname, require.main === module]));`,
        '--frames',
        '2',
    );
    expect(JSON.parse(printed)).toEqual([3, ['--frames', '2'], folder, true]);
});

test('an exception fails the command, and names the line of TypeScript', () => {
    expect(() => runProgram('type A = 1;\n\nthrow new Error("lost");')).toThrow(/lost[^]*main\.ts:3/);
});

test('an import of something that is no entry point is refused', () => {
    expect(() => runProgram(`import 'creator-ecs/core';`)).toThrow('creator-ecs/core is not an entry point');
});
