import { builtPackage } from '../support/built-package';
import { writeFiles } from '../support/commands';
import { typeErrorsIn } from '../support/type-errors';
import { TYPED_GAME } from './game';

/** Tests that the declarations installed in `project` satisfy the compilers that users have. */
export function checkTypes(project: string): void {
    const entries = builtPackage();
    const clients = entries.filter((entry) => entry.client);

    function typeCheck(compiler: string, compilerOptions: object, checked: typeof entries, endings = ['ts']) {
        const imports = checked.map(({ specifier, exports }, i) =>
            [
                `import * as entry${i} from '${specifier}';`,
                ...exports.map((name) => `entry${i}.${name};`),
            ].join('\n'),
        );
        const files = Object.fromEntries(
            endings.flatMap((ending) => [
                [`named.${ending}`, `import { ecs } from 'creator-ecs'; ${TYPED_GAME}`],
                [`whole.${ending}`, `import * as ecs from 'creator-ecs'; ${TYPED_GAME}`],
                [`entries.${ending}`, imports.join('\n')],
            ]),
        );
        const base = { strict: true, noEmit: true, experimentalDecorators: true };
        const options = { ...base, target: 'ES5', lib: ['ES2015', 'DOM'], types: [], ...compilerOptions };
        writeFiles(project, files);
        return typeErrorsIn(project, Object.keys(files), { compiler, options });
    }

    test.each([
        ['3.9', 'node', 'typescript-3.9', 'commonjs', ['ts']],
        ['5.9', 'node10', 'typescript', 'commonjs', ['ts']],
        ['5.9', 'node16', 'typescript', 'node16', ['cts', 'mts']],
        ['5.9', 'bundler', 'typescript', 'esnext', ['ts']],
    ])(
        'client types check under TypeScript %s with %s resolution',
        (_, moduleResolution, compiler, module, endings) => {
            expect(typeCheck(compiler, { module, moduleResolution }, clients, endings)).toEqual([]);
        },
    );

    if (clients.length < entries.length) {
        test('the types of the Node entry points check', () => {
            const options = { module: 'node16', target: 'ES2022', types: ['node'] };
            expect(typeCheck('typescript', options, entries, ['cts', 'mts'])).toEqual([]);
        });
    }
}
