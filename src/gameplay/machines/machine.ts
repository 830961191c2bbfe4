import { allOf, EcsError, ExecuteSystem, register } from '../../core/index';
import type { ComponentConstructor, Entity, IMatcher, ISystem, Matcher } from '../../core/index';
import { Aspect } from '../aspects/aspect';
import { badArgument, checkAlive, checkName, show } from '../checks';
import { MachineState } from './machine-state';
import { Call, Runner } from './runner';
import { linkStates, registerStateTags } from './states';
import type { State } from './states';
import type { MachineOptions } from './types';

/** A state machine. The state of each entity is in a component, so one machine serves any number of entities and worlds. */
export class Machine<E extends Entity = Entity, S extends string = string> {
    /** The name of the machine, and of its component. */
    readonly name: string;
    /** The component that holds an entity's state. Adding it, as a prefab does, has the machine's system start it. */
    readonly component: ComponentConstructor<MachineState>;
    /** @internal */
    readonly $runner: Runner;
    /** @internal What an entity must match to be updated. */
    readonly $matcher: Matcher;
    /** @internal */
    readonly $events = new Set<string>();

    /** @internal */
    constructor(name: string, options: MachineOptions<Entity, string>, matcher: Matcher) {
        const states = linkStates(checkName(name, 'defineMachine'), options);
        this.name = name;
        this.component = registerComponent(name, Array.from(states.values()));
        registerStateTags(name, states);
        this.$runner = new Runner(name, states, options.initial);
        this.$matcher = matcher.allOf(this.component);
        states.forEach((state) => state.on.forEach((_, event) => this.$events.add(event)));
    }

    /** The tag that entities have while they are in this state or one nested in it. Filter on it; never add it. */
    tag(state: S): number {
        return this.$runner.find(state, 'tag').tag;
    }

    /** A new system that starts new entities, counts their time, and runs `update` and `after`. */
    createSystem(): ISystem {
        return new MachineSystem(this.$runner, this.component, this.$matcher);
    }

    /** Gives an entity the machine and enters the initial state at once. One that has it already stays as it is. */
    start(entity: E): void {
        checkAlive(entity, 'start');
        const data = entity.getOrAdd(this.component);
        if (entity.has(this.component)) this.$runner.catchUp(data);
    }

    /** Leaves every state, running the `exit` actions, and removes the component. */
    stop(entity: E): void {
        if (entity.has(this.component)) this.$runner.perform(entity.get(this.component), Call.Stop, '');
    }

    /** Goes to a state at once; from inside `enter` or `exit`, as soon as that transition has ended. */
    go(entity: E, state: S): void {
        this.$runner.find(state, 'go');
        this.call(entity, Call.Go, state, 'go');
    }

    /** Like `go`, but remembers the present state and its time for `pop`. */
    push(entity: E, state: S): void {
        this.$runner.find(state, 'push');
        this.call(entity, Call.Push, state, 'push');
    }

    /** Goes back to the state that the latest `push` left. */
    pop(entity: E): void {
        this.call(entity, Call.Pop, '', 'pop');
    }

    /** Makes the transition that the entity's state lists under `on` for this event, if it lists one. */
    send(entity: E, event: string): void {
        if (!this.$events.has(event)) {
            throw new EcsError(
                'UNKNOWN_STATE',
                `send(): no state of "${this.name}" has the event ${show(event)}. List it under "on".`,
            );
        }
        this.call(entity, Call.Send, event, 'send');
    }

    /** The entity's innermost state, or null if the machine has not started on it. */
    stateOf(entity: Entity): S | null {
        return ((entity.has(this.component) && entity.get(this.component).entered) || null) as S | null;
    }

    /** Whether the entity is in this state or one nested in it. */
    isIn(entity: Entity, state: S): boolean {
        return entity.has(this.tag(state));
    }

    private call(entity: E, call: Call, argument: string, name: string): void {
        checkAlive(entity, name);
        if (!entity.has(this.component)) {
            throw new EcsError(
                'MACHINE_NOT_STARTED',
                `${name}(): entity ${entity.eid} has no "${this.name}". Call start() first.`,
            );
        }
        const data = entity.get(this.component);
        if (data.entered === '') this.$runner.catchUp(data);
        if (data.ent === entity && entity.isAlive) this.$runner.perform(data, call, argument);
    }
}

class MachineSystem extends ExecuteSystem {
    constructor(
        private readonly runner: Runner,
        private readonly component: ComponentConstructor<MachineState>,
        private readonly matcher: Matcher,
    ) {
        super();
        this.systemName = runner.name;
    }

    filter(): IMatcher {
        return this.matcher;
    }

    update(entities: Entity[]): void {
        for (let i = 0; i < entities.length; i++) {
            // An earlier entity's action may have changed this one.
            if (this.matcher.isMatch(entities[i]))
                this.runner.update(entities[i].get(this.component), this.dt);
        }
    }
}

function registerComponent(name: string, states: State[]): ComponentConstructor<MachineState> {
    class Data extends MachineState {
        /** The tags go with the component, however it is removed. */
        reset(): void {
            const entity = this.ent;
            super.reset();
            if (entity === null || entity.has(Data)) return;
            for (let i = 0; i < states.length && entity.isAlive; i++) entity.removeTag(states[i].tag);
        }
    }
    return register(name)(Data);
}

/** Defines a machine, and registers a component called `name` and a tag called `name.state` for each state. */
export function defineMachine<S extends string>(
    name: string,
    options: MachineOptions<Entity, S>,
): Machine<Entity, S>;
/** The same for the entities of an aspect: actions get them typed, and the system updates only those that match. */
export function defineMachine<E extends Entity, S extends string>(
    name: string,
    aspect: Aspect<E>,
    options: MachineOptions<E, S>,
): Machine<E, S>;
export function defineMachine(name: string, second: unknown, third?: unknown): Machine {
    if (third !== undefined && !(second instanceof Aspect))
        throw badArgument('defineMachine', 'the aspect', second, 'Pass the result of defineAspect()');
    const matcher = third === undefined ? allOf() : (second as Aspect).matcher;
    return new Machine(name, (third || second || {}) as MachineOptions<Entity, string>, matcher);
}
