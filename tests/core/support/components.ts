import { ecs } from 'creator-ecs';

/** A component that counts its resets and runs `onReset` once, from inside the next one. */
export class Probe extends ecs.Comp {
    value = 0;
    resets = 0;
    onReset: (() => void) | null = null;

    reset() {
        const hook = this.onReset;
        this.onReset = null;
        this.value = 0;
        this.resets++;
        if (hook) hook();
    }
}

let defined = 0;

/** Makes and registers a pooled type. Every such class has one and the same `name`, as after minifying. */
export function defineType(name = `Type${defined++}`, construct?: () => void): typeof Probe {
    class t extends Probe {
        constructor() {
            super();
            if (construct) construct();
        }
        reset() {
            super.reset();
        }
    }
    ecs.register(name)(t);
    return t;
}

export const A = defineType('Alpha');
export const B = defineType('Beta');
export const C = defineType('Gamma');
export const D = defineType('Delta');

@ecs.registerTag()
export class Tag {
    static Red = 0;
    static Blue = 0;
}

export interface Thing extends ecs.Entity {
    Alpha: Probe;
    Beta: Probe;
    Gamma: Probe;
    Delta: Probe;
    Red: number;
    Blue: number;
}
