import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMPILERS, runCompiled } from '../core/support/compile';

describe.each([
    ['extends-icomponent', [3, 2, 7, 2]],
    ['implements-icomponent', ['bat', 1, 3]],
    ['comblock', ['van starts', 'bus starts', '2 on the road', 'van stops', '1 left', false, true]],
    ['own-fields', [6, 'moon/default/1']],
])('the %s game', (name, outcome) => {
    const source = readFileSync(join(__dirname, 'games', `${name}.ts`), 'utf8');

    it.each(COMPILERS)('plays to its known end in %s', (_compiler, options) => {
        expect(runCompiled(source, options).play()).toEqual(outcome);
    });
});
