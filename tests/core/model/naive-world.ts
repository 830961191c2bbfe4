import type { ecs } from 'creator-ecs';

export type Type = ecs.CompType<any>;
export type RuleName = 'allOf' | 'anyOf' | 'onlyOf' | 'excludeOf' | 'notAllOf';
export type Rules = [RuleName, Type[]][];

/** The model's record of one life of an entity. */
export class Being {
    alive = true;
    readonly eid: number;
    readonly ref: ecs.EntityRef;
    readonly parts = new Map<Type, unknown>();
    readonly detached = new Map<Type, unknown>();
    /** Some listener has had it as an event. */
    heard = false;
    /** It has not stopped being an event for any listener since it was last heard. */
    intact = false;

    constructor(readonly entity: ecs.Entity) {
        this.eid = entity.eid;
        this.ref = entity.ref();
    }
}

export interface Listener {
    enter(being: Being): void;
    exit(being: Being, reason: string): void;
    changed?(being: Being, type: Type): void;
}

export function matches(rules: Rules, being: Being): boolean {
    const has = (type: Type) => being.parts.has(type);
    const holds = ([rule, types]: Rules[0]) => {
        if (rule === 'allOf') return types.every(has);
        if (rule === 'anyOf') return types.some(has);
        if (rule === 'excludeOf') return !types.some(has);
        if (rule === 'notAllOf') return !types.every(has);
        return types.every(has) && being.parts.size === new Set(types).size;
    };
    return being.alive && rules.every(holds);
}

export class NaiveGroup {
    members: Being[] = [];
    listeners: Listener[] = [];

    constructor(readonly rules: Rules) {}

    recompute(beings: Being[], reason: string): void {
        const leavers = this.members.filter((being) => !matches(this.rules, being));
        const newcomers = beings.filter(
            (being) => matches(this.rules, being) && !this.members.includes(being),
        );
        this.members = this.members.filter((being) => !leavers.includes(being)).concat(newcomers);
        for (const listener of this.listeners) {
            for (const being of leavers) listener.exit(being, reason);
            for (const being of newcomers) listener.enter(being);
        }
    }
}

/** A world that keeps no index: after every change, every group looks at every entity again. */
export class NaiveWorld {
    living: Being[] = [];
    readonly dead: Being[] = [];
    readonly groups = new Map<ecs.Group<ecs.Entity>, NaiveGroup>();

    recompute(reason = 'removed'): void {
        this.groups.forEach((group) => group.recompute(this.living, reason));
    }

    markChanged(being: Being, type: Type): void {
        if (!being.alive || !being.parts.has(type)) return;
        this.groups.forEach((group) => {
            if (group.members.includes(being)) group.listeners.forEach((each) => each.changed?.(being, type));
        });
    }

    destroy(being: Being, reason: string): void {
        being.alive = false;
        this.living = this.living.filter((other) => other !== being);
        this.dead.push(being);
        this.recompute(reason);
    }
}
