import { Being, NaiveGroup, Rules, Type } from './naive-world';

export type Kind = 'execute' | 'reactive' | 'rExecute' | 'autoDestroy' | 'event' | 'comblock';

/** A hook call that the library must make next. */
export interface Call {
    system: NaiveSystem;
    hook: string;
    beings: Being[];
    /** The second argument of `eventCallback`. */
    others?: Being[];
    /** Set where the order of the batch is not promised. */
    anyOrder?: boolean;
}

/** What one system is owed, in plain sets. */
export class NaiveSystem {
    enabled = true;
    readonly inbox = new Set<Being>();
    /** Each newcomer, with a token that tells one arrival from the next. */
    private readonly arrivals = new Map<Being, object>();
    private readonly changed = new Set<Being>();
    private readonly known = new Set<Being>();
    private removed: Being[] = [];
    private owesFirstUpdate: boolean;

    constructor(
        readonly kind: Kind,
        private readonly hooks: string[],
        readonly group: NaiveGroup,
        rules: Rules,
        private readonly events?: NaiveGroup,
    ) {
        const asksFor = (type: Type) =>
            rules.some(
                ([rule, types]) => rule !== 'excludeOf' && rule !== 'notAllOf' && types.includes(type),
            );
        const enter = (being: Being) => this.arrivals.set(being, {});
        this.owesFirstUpdate = hooks.includes('firstUpdate');
        group.members.forEach(enter);
        group.listeners.push({
            enter,
            exit: (being) => {
                this.arrivals.delete(being);
                this.changed.delete(being);
                if (this.known.delete(being)) this.removed.push(being);
            },
            changed: (being, type) => asksFor(type) && this.changed.add(being),
        });
        events?.members.forEach((being) => this.inbox.add(being));
        events?.listeners.push({
            enter: (being) => this.inbox.add(being),
            exit: (being) => {
                this.inbox.delete(being);
                being.intact = false;
            },
        });
    }

    /** The calls of one run. Each is worked out only once the one before it has returned. */
    *run(): Generator<Call> {
        if (!this.enabled) return;
        if (this.kind === 'reactive' || this.kind === 'autoDestroy') {
            const batch = this.group.members.filter(
                (being) => this.arrivals.has(being) || this.changed.has(being),
            );
            this.arrivals.clear();
            this.changed.clear();
            yield* this.call('update', batch, true);
            return;
        }

        const events = this.events?.members.filter((being) => this.inbox.has(being)) ?? [];
        this.inbox.clear();
        for (const being of events) being.heard = being.intact = true;
        if (events.length)
            yield { system: this, hook: 'eventCallback', beings: events, others: this.group.members };

        const due = new Map(this.arrivals);
        const removed = this.removed;
        this.removed = [];
        yield* this.call('entityRemove', removed, true);

        const entered = this.group.members.filter(
            (being) => due.has(being) && due.get(being) === this.arrivals.get(being),
        );
        for (const being of entered) this.arrivals.delete(being);
        yield* this.call('entityEnter', this.meet(entered));

        if (this.owesFirstUpdate && this.ready().length) {
            this.owesFirstUpdate = false;
            yield* this.call('firstUpdate', this.meet(this.ready()));
        }
        yield* this.call('update', this.meet(this.ready()));
    }

    /** Whether an entity of the last batch has matched without a break ever since. */
    stillOwns(being: Being): boolean {
        return this.group.members.includes(being) && !this.arrivals.has(being);
    }

    private ready(): Being[] {
        const withholds = this.hooks.includes('entityEnter');
        return this.group.members.filter((being) => !withholds || !this.arrivals.has(being));
    }

    private meet(beings: Being[]): Being[] {
        for (const being of beings) this.known.add(being);
        return beings;
    }

    private call(hook: string, beings: Being[], anyOrder = false): Call[] {
        return beings.length && this.hooks.includes(hook) ? [{ system: this, hook, beings, anyOrder }] : [];
    }
}
