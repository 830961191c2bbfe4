const vm = require('node:vm');
const { TestEnvironment } = require('jest-environment-node');

/** The built-ins that hot code reads. A test cannot replace these by assigning to `globalThis`. */
const HOT_GLOBALS =
    `Array ArrayBuffer Boolean DataView Error Float32Array Float64Array Function Int8Array Int16Array
    Int32Array JSON Map Math Number Object Promise RegExp Set String Symbol Uint8Array Uint16Array Uint32Array WeakMap
    WeakSet isFinite isNaN parseInt`.split(/\s+/);

/** Jest's Node environment, without its two largest costs. */
module.exports = class extends TestEnvironment {
    constructor(...args) {
        super(...args);
        // Each read of a property of Jest's global object goes through a proxy. A constant of that name does not.
        vm.runInContext(`const { ${HOT_GLOBALS} } = globalThis;`, this.context);
        // For outside.cjs.
        this.global.requireOutsideJest = require;
    }
};
