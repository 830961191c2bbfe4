import { ecs } from 'creator-ecs';

/**
 * A world that outlives the players of the model-based test. A player remembers every entity that it has met, so one
 * player cannot go on for long; and it never unsubscribes, so this does that for it.
 */
export class LongLivedWorld extends ecs.World {
    private readonly tracked = new WeakSet<object>();
    private readonly subscriptions: (() => void)[] = [];

    createGroup<E extends ecs.Entity = ecs.Entity>(matcher: ecs.IMatcher): ecs.Group<E> {
        const group = super.createGroup<E>(matcher);
        if (this.tracked.has(group)) return group;
        this.tracked.add(group);
        for (const name of ['onEnter', 'onExit'] as const) {
            const subscribe = group[name].bind(group);
            group[name] = (listener: unknown) => {
                const unsubscribe = subscribe(listener);
                this.subscriptions.push(unsubscribe);
                return unsubscribe;
            };
        }
        return group;
    }

    /** Removes a player's observers, systems and entities. Groups, pools, caches and counters stay as they are. */
    dismiss(roots: ecs.RootSystem[]): void {
        for (const unsubscribe of this.subscriptions.splice(0)) unsubscribe();
        for (const root of roots) root.clear();
        this.clear();
    }
}
