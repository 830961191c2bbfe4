/** Tests run the source as it ships: compiled to ES5. Types are checked by `npm run typecheck`. */
module.exports = {
    roots: ['<rootDir>/tests'],
    testMatch: ['**/*.test.ts', '**/*.test.js'],
    transform: {
        '\\.ts$': ['ts-jest', { tsconfig: '<rootDir>/tests/tsconfig.json' }],
    },
    moduleNameMapper: {
        '^creator-ecs$': '<rootDir>/src/index.ts',
        '^creator-ecs/(.*)$': '<rootDir>/src/$1',
    },
};
