import { ecs } from 'creator-ecs';
import { Being, matches, NaiveGroup, NaiveWorld, Rules, Type } from './naive-world';

export function check(condition: boolean, problem: string): void {
    if (!condition) throw new Error(problem);
}

export function checkList(
    what: string,
    actual: readonly ecs.Entity[],
    expected: Being[],
    anyOrder = false,
): void {
    const show = (list: readonly { eid: number }[]) => {
        const eids = list.map((each) => each.eid);
        return (anyOrder ? eids.sort() : eids).join();
    };
    if (show(actual) !== show(expected))
        throw new Error(`${what} has [${show(actual)}], not [${show(expected)}]`);
}

export const buildMatcher = (rules: Rules): ecs.IMatcher =>
    rules.reduce((matcher, [rule, types]) => matcher[rule](...types), ecs.allOf());

type CatchUp = (subject?: ecs.Entity) => void;

/**
 * Makes each call on a real world and on the naive one. Callbacks run in the middle of a call, so each call
 * in progress says how to tell which of its steps have happened; the model takes only steps that the call may take.
 */
export class Mirror {
    readonly model = new NaiveWorld();
    /** The components that must be reset before the outermost call returns, with their entities. */
    readonly owedResets = new Map<unknown, Being>();
    private readonly calls: CatchUp[] = [];
    private readonly superseded: [Being, Type][] = [];
    private readonly owned = new Set<unknown>();

    constructor(readonly world: ecs.World) {}

    during(catchUp: CatchUp, call: () => void): void {
        this.calls.push(catchUp);
        try {
            call();
        } finally {
            this.calls.pop();
            catchUp();
        }
    }

    /** Brings the model to the point at which the innermost call has called back. */
    catchUp(subject?: ecs.Entity): void {
        this.calls[this.calls.length - 1](subject);
    }

    group(rules: Rules): [ecs.Group<ecs.Entity>, NaiveGroup] {
        const real = this.world.createGroup(buildMatcher(rules));
        if (!this.model.groups.has(real)) {
            this.model.groups.set(real, new NaiveGroup(rules));
            this.model.recompute();
        }
        const naive = this.model.groups.get(real);
        const shared = this.model.living.every(
            (being) => matches(rules, being) === naive.members.includes(being),
        );
        check(shared, 'different matchers share a group');
        return [real, naive];
    }

    create(types: Type[], call: () => ecs.Entity): void {
        let being: Being;
        const catchUp: CatchUp = (entity) => {
            if (being || !entity) return;
            being = new Being(entity);
            const everyone = this.model.living.concat(this.model.dead);
            check(!everyone.some((other) => other.eid === being.eid), 'an eid came twice');
            for (const type of types) if (!being.parts.has(type)) this.gain(being, type, true);
            this.model.living.push(being);
            this.model.recompute();
        };
        this.during(catchUp, () => catchUp(call()));
    }

    add(being: Being, type: Type): void {
        const steps = this.changePart(being, type, /^\+?$/, () => being.entity.add(type as never));
        if (steps === '') this.keep(being, type);
    }

    attach(being: Being, type: Type, instance: object): void {
        this.owned.add(instance);
        const call = () => this.superseding(being, type, () => being.entity.add(instance as never));
        const steps = this.changePart(being, type, /^-*\+?$/, call, instance);
        check(steps === null || steps.endsWith('+'), 'an instance was not attached');
        if (steps?.startsWith('-')) this.model.markChanged(being, type);
    }

    replace(being: Being, type: Type): void {
        const call = () => this.superseding(being, type, () => being.entity.replace(type as never));
        const steps = this.changePart(being, type, /^-?\+?$/, call);
        if (steps === '' || steps === '-') this.keep(being, type);
        if (steps === '-+') this.model.markChanged(being, type);
    }

    /** A call that supersedes a detached component resets it, which is all that shows of that step. */
    noteReset(part: unknown): void {
        for (const [being, type] of this.superseded) {
            if (being.detached.get(type) !== part) continue;
            being.detached.delete(type);
            this.oweReset(part, being);
        }
    }

    remove(being: Being, type: Type, reset: boolean): void {
        const steps = this.changePart(
            being,
            type,
            /^-?$/,
            () => being.entity.remove(type, reset),
            null,
            !reset,
        );
        check(steps !== null, 'remove was refused');
        check(steps === '-' || !being.alive || !being.parts.has(type), 'remove did nothing');
    }

    markChanged(being: Being, type: Type): void {
        this.changePart(being, type, /^$/, () => being.entity.markChanged(type));
        this.model.markChanged(being, type);
    }

    destroy(being: Being): void {
        const catchUp = () => this.bury('destroyed', (dead) => dead === being);
        this.during(catchUp, () => being.entity.destroy());
        check(!being.alive, 'destroy did nothing');
    }

    clear(): void {
        const catchUp = () => this.bury('cleared', (dead) => dead === this.model.living[0]);
        try {
            this.during(catchUp, () => this.world.clear());
        } finally {
            check(this.model.living.length === 0, 'clear left entities');
        }
    }

    /** Follows the real world's deaths, each of which must be `due`. */
    bury(reason: string, due: (being: Being) => boolean): void {
        for (const being of this.model.living.filter((each) => !each.ref.get())) {
            check(due(being), `entity ${being.eid} died without cause`);
            for (const part of [...being.parts.values(), ...being.detached.values()])
                this.oweReset(part, being);
            this.model.destroy(being, reason);
        }
    }

    /** Compares all that can be seen. In mid-call, leaving components are still readable. */
    compare(types: Type[], settled: boolean): void {
        const { world, model } = this;
        check(world.activeEntityCount() === model.living.length, 'wrong entity count');
        model.groups.forEach((naive, real) =>
            check(real.count === naive.members.length, 'wrong group count'),
        );
        for (const being of model.living) {
            const { entity, eid } = being;
            check(entity.isAlive && world.getEntityByEid(eid) === entity, `entity ${eid} is lost`);
            for (const type of types) {
                const part = being.parts.get(type) ?? null;
                check(entity.has(type) === (part !== null), `has() of entity ${eid} is wrong`);
                if (part === null && !settled) continue;
                check(entity.get(type as never) === part, `get() of entity ${eid} is wrong`);
                if (typeof type === 'number') continue;
                check(entity[type.compName] === part, `${type.compName} of entity ${eid} is wrong`);
                check(part === null || (part as ecs.Comp).ent === entity, `ent of entity ${eid} is wrong`);
            }
        }
        for (const being of model.dead.slice(-10)) {
            check(!being.ref.get() && !world.getEntityByEid(being.eid), `entity ${being.eid} came back`);
        }
        check(!settled || this.owedResets.size === 0, 'a reset did not run');
    }

    /** Apart from `compare`, because reading a group lets it tidy itself. */
    compareOrder(): void {
        this.model.groups.forEach((naive, real) => {
            check(real.entity === naive.members[0]?.entity, 'wrong first entity');
            checkList('a group', real.matchEntities, naive.members);
        });
    }

    private superseding(being: Being, type: Type, call: () => void): void {
        this.superseded.push([being, type]);
        try {
            call();
        } finally {
            this.superseded.pop();
        }
    }

    private keep(being: Being, type: Type): void {
        check(being.alive && being.parts.has(type), 'nothing was added');
        if (typeof type !== 'number') this.model.markChanged(being, type);
    }

    /** Returns the steps taken, `-` for a removal and `+` for an addition, or null when refused for a dead entity. */
    private changePart(
        being: Being,
        type: Type,
        allowed: RegExp,
        call: () => void,
        instance?: object,
        detach = false,
    ) {
        let steps = '';
        const catchUp = () => {
            const part = being.parts.get(type);
            if (!being.alive || part === (being.entity.has(type) ? being.entity.get(type) : undefined))
                return;
            if (being.parts.delete(type)) {
                steps += '-';
                if (!detach) this.oweReset(part, being);
                else if (typeof type !== 'number') this.setAside(being, type, part);
            } else {
                steps += '+';
                this.gain(being, type, !instance, allowed.test('-'));
                check(!instance || being.parts.get(type) === instance, 'another object was attached');
            }
            check(allowed.test(steps), `a call took the steps ${steps}`);
            this.model.recompute();
            catchUp();
        };
        try {
            this.during(catchUp, call);
        } catch (error) {
            if (being.alive || error.code !== 'DEAD_ENTITY') throw error;
            return null;
        }
        return steps;
    }

    private gain(being: Being, type: Type, byType: boolean, replacing = false): void {
        const part = being.entity.get(type as never) as unknown;
        if (being.detached.has(type) && byType && !replacing) {
            check(part === being.detached.get(type), 'a detached component did not come back');
        }
        if (part === being.detached.get(type)) {
            being.detached.delete(type);
        } else if (typeof type !== 'number' && byType) {
            const holds = (other: Being) =>
                other.parts.get(type) === part || other.detached.get(type) === part;
            const free =
                !this.owned.has(part) && !this.owedResets.has(part) && !this.model.living.some(holds);
            check(free && part instanceof type, 'a component that is in use was handed out');
        }
        // A superseded component without reset() goes unannounced.
        if (replacing && !(part instanceof ecs.Comp)) being.detached.delete(type);
        being.parts.set(type, part);
    }

    private setAside(being: Being, type: Type, part: unknown): void {
        if (being.detached.has(type)) this.oweReset(being.detached.get(type), being);
        being.detached.set(type, part);
    }

    private oweReset(part: unknown, being: Being): void {
        if (part instanceof ecs.Comp) this.owedResets.set(part, being);
    }
}
