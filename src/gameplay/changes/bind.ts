import { allOf } from '../../core/index';
import type { ComponentConstructor, Entity, Unsubscribe, World } from '../../core/index';
import { checkAlive, checkFunction, rethrow } from '../../support/index';
import type { Failure } from '../../support/index';
import { checkField } from './check-field';

type Class = ComponentConstructor<Record<string, unknown>>;

class Binding {
    shown: unknown = undefined;
    hasShown = false;
    due = false;

    constructor(
        readonly eid: number,
        readonly type: Class,
        readonly field: string,
        /** Null once it has ended. */
        public callback: ((value: unknown) => void) | null,
    ) {}

    show(entity: Entity): void {
        if (this.callback === null || !entity.has(this.type)) return;
        const value = entity.get(this.type)[this.field];
        // A vector or an array changes in place, so being the same object says nothing.
        if (this.hasShown && Object.is(value, this.shown) && Object(value) !== value) return;
        this.shown = value;
        this.hasShown = true;
        this.callback(value);
    }
}

/** The bindings of one world. They go by entity id, which outlasts a rollback where an entity object may not. */
class Bindings {
    private readonly byType = new Map<Class, Map<number, Binding[]>>();
    private due: Binding[] = [];
    private spare: Binding[] = [];

    constructor(private readonly world: World) {
        world.observe({
            frameEnd: () => this.flush(),
            restored: () => {
                this.byType.forEach((byEid) => byEid.forEach((bindings) => this.queue(bindings)));
                this.flush();
            },
        });
    }

    add(binding: Binding): void {
        const byEid = this.byType.get(binding.type) || this.watch(binding.type);
        byEid.set(binding.eid, (byEid.get(binding.eid) || []).concat(binding));
    }

    remove(binding: Binding): void {
        const byEid = this.byType.get(binding.type)!;
        const rest = (byEid.get(binding.eid) || []).filter((other) => other !== binding);
        binding.callback = null;
        if (rest.length > 0) byEid.set(binding.eid, rest);
        else byEid.delete(binding.eid);
    }

    private watch(type: Class): Map<number, Binding[]> {
        const byEid = new Map<number, Binding[]>();
        const group = this.world.createGroup(allOf(type));
        const touch = (entity: Entity): void => this.queue(byEid.get(entity.eid));
        group.onEnter(touch);
        group.onChange(touch);
        group.onExit(touch);
        this.byType.set(type, byEid);
        return byEid;
    }

    private queue(bindings: Binding[] | undefined): void {
        for (let i = 0; bindings !== undefined && i < bindings.length; i++) {
            if (!bindings[i].due) this.due.push(bindings[i]);
            bindings[i].due = true;
        }
    }

    /** Waiting for the frame's end merges many changes, and sees the write in `entity.add(Health).value = 3`. */
    private flush(): void {
        if (this.due.length === 0) return;
        const batch = this.due.reverse();
        let failure: Failure = null;
        this.due = this.spare;
        this.spare = batch;
        for (let binding = batch.pop(); binding !== undefined; binding = batch.pop()) {
            const entity = this.world.getEntityByEid(binding.eid);
            binding.due = false;
            try {
                if (entity === undefined) this.remove(binding);
                else binding.show(entity);
            } catch (error) {
                failure = failure || { error };
            }
        }
        rethrow(failure);
    }
}

/**
 * Calls `callback` with a field's value: now, and at the end of each frame in which the component was added or
 * marked changed and the value differs. It ends with the entity, or when the returned function is called.
 */
export function bind<T, K extends keyof T & string>(
    entity: Entity,
    type: ComponentConstructor<T>,
    field: K,
    callback: (value: T[K]) => void,
): Unsubscribe {
    checkAlive(entity, 'bind');
    checkField(type, field, 'bind');
    checkFunction(callback, 'bind');
    const bindings = entity.world.resource(Bindings);
    const binding = new Binding(entity.eid, type as Class, field, callback as (value: unknown) => void);
    bindings.add(binding);
    try {
        binding.show(entity);
    } catch (error) {
        bindings.remove(binding);
        throw error;
    }
    return () => bindings.remove(binding);
}
