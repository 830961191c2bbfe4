import { ecs } from 'creator-ecs';
import { A, D, Thing } from './components';
import { names, root } from './stage';

const KINDS = {
    execute: [ecs.ExecuteSystem, 'update'],
    reactive: [ecs.ReactiveSystem, 'update'],
    rExecute: [ecs.RExecuteSystem, 'entityEnter', 'update'],
    autoDestroy: [ecs.AutoDestroyEntityReactiveSystem, 'update'],
    event: [ecs.EventSystem, 'eventCallback', 'update'],
    comblock: [ecs.ComblockSystem, 'entityRemove', 'entityEnter', 'update'],
} as const;

export type Kind = keyof typeof KINDS;
export const EVERY_KIND = Object.keys(KINDS) as Kind[];

type Hook = (entities: Thing[], others?: Thing[]) => void;

export interface SpyOptions {
    /** `allOf(A)` unless given. */
    filter?: ecs.IMatcher;
    /** `allOf(D)` unless given. */
    event?: ecs.IMatcher;
    /** The hooks that the system has, when not the usual ones of its kind. */
    hooks?: string[];
    update?: Hook;
    entityEnter?: Hook;
    entityRemove?: Hook;
    firstUpdate?: Hook;
    eventCallback?: Hook;
}

export interface Spy extends ecs.ExecuteSystem<Thing> {
    /** The calls since the last `take()`, such as `'entityEnter(b) update(ab)'`. */
    take(): string;
    /** Runs a frame of the test's root, then `take()`. */
    frame(): string;
}

/** A system that logs its hooks' calls and passes them on to `options`. */
export function makeSpy(kind: Kind, options: SpyOptions = {}): Spy {
    const [Base, ...usualHooks] = KINDS[kind];
    const calls: string[] = [];
    class SpySystem extends (Base as new () => object) {
        filter() {
            return options.filter ?? ecs.allOf(A);
        }
        event() {
            return options.event ?? ecs.allOf(D);
        }
        take() {
            return calls.splice(0).join(' ');
        }
        frame() {
            root.execute(1);
            return this.take();
        }
    }
    for (const hook of options.hooks ?? usualHooks) {
        SpySystem.prototype[hook] = (entities: Thing[], others?: Thing[]) => {
            calls.push(`${hook}(${names(entities)}${others ? `|${names(others)}` : ''})`);
            options[hook]?.(entities, others);
        };
    }
    return new SpySystem() as unknown as Spy;
}

/** `makeSpy`, added to the test's root. */
export function addSpy(kind: Kind, options?: SpyOptions): Spy {
    const spy = makeSpy(kind, options);
    root.add(spy);
    return spy;
}
