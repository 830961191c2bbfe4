/** Tests run the source as it ships: compiled to ES5. Types are checked by `npm run typecheck`. */
module.exports = {
    roots: ['<rootDir>/tests'],
    testMatch: ['**/*.test.{ts,tsx,js}'],
    transform: { '\\.tsx?$': '<rootDir>/scripts/lib/jest-transform.cjs' },
    moduleNameMapper: {
        '^creator-ecs$': '<rootDir>/src/index.ts',
        '^creator-ecs/(.*)$': '<rootDir>/src/$1',
    },
    // Generous, so that a busy machine does not fail a test that starts a process or a browser.
    testTimeout: 60_000,
};
