import { A, B, C, D } from './support/components';
import { heatUp } from './support/heat';
import { world } from './support/stage';

// Once a type has fast accessors it has them in every later world, so this state needs a file of its own.
beforeEach(() => heatUp(world, [A, B, C, D]));

describe.each([
    'comblock-system',
    'components',
    'entities',
    'entity-subclasses',
    'exceptions',
    'observers',
    'registration',
    'singletons',
    'tags',
])('%s, with heavily used types', (topic) => {
    require(`./${topic}.test`);
});
