import { EcsError } from '../../core/index';
import { field, named } from '../../schema/index';
import { badArgument, checkName, checkOptions } from '../checks';
import { sortedKeys } from '../collections';
import type { Dependency } from '../injection/dependency';
import { Queue } from './queue';
import type { QueueFields, QueueOptions } from './queue';

const MAX_CAPACITY = 16777216;

/** The type of the queue that a definition stands for: `QueueOf<typeof Sparks>`. */
export type QueueOf<D> = D extends Dependency<infer Q> ? Q : never;

/** A queue's waiting records: for each field, its values from the oldest on. */
type Records = Map<string, number[]>;

/** The queues of one world. */
@named('ecs.Queues')
class Queues {
    @field.map(field.map(field.array(field.f64))) saved = new Map<string, Records>();
    private readonly entries = new Map<string, { queue: Queue; options: QueueOptions }>();
    /** What was loaded for queues that nothing has asked for yet. */
    private waiting = new Map<string, Records>();

    get(name: string, fields: QueueFields, options: QueueOptions): Queue {
        const entry = this.entries.get(name);
        if (entry !== undefined) {
            if (entry.options === options) return entry.queue;
            throw new EcsError(
                'DUPLICATE_NAME',
                `defineQueue(): two queues are called "${name}". Rename one.`,
            );
        }
        const queue = new Queue(name, fields, options);
        this.entries.set(name, { queue, options });
        this.refill(name, queue);
        return queue;
    }

    onClear(): void {
        this.entries.forEach(({ queue }) => queue.clear());
        this.waiting.clear();
    }

    onBeforeSave(): void {
        const all = new Map(this.waiting);
        this.entries.forEach(({ queue, options }, name) => {
            if (options.saved !== false && queue.count > 0) all.set(name, recordsOf(queue));
        });
        this.saved = new Map();
        for (const name of sortedKeys(all)) this.saved.set(name, all.get(name)!);
    }

    onAfterLoad(): void {
        this.waiting = new Map(this.saved);
        this.entries.forEach(({ queue }, name) => this.refill(name, queue));
    }

    private refill(name: string, queue: Queue): void {
        const records = this.waiting.get(name);
        this.waiting.delete(name);
        queue.clear();
        if (records === undefined) return;
        records.forEach((values) => (queue.$count = Math.max(queue.$count, values.length)));
        queue.$count = Math.min(queue.$count, queue.capacity);
        for (const key of Object.keys(queue.columns)) {
            const values = records.get(key) || [];
            for (let i = 0; i < queue.$count; i++) queue.columns[key][i] = i < values.length ? values[i] : 0;
        }
    }
}

function recordsOf(queue: Queue): Records {
    const records: Records = new Map();
    for (const key of Object.keys(queue.columns).sort()) {
        const values: number[] = [];
        for (let i = 0; i < queue.count; i++)
            values.push(queue.columns[key][(queue.$head + i) % queue.capacity]);
        records.set(key, values);
    }
    return records;
}

/** Describes a queue, of which each world has one: `@inject(Sparks) sparks: QueueOf<typeof Sparks>`. */
export function defineQueue<F extends QueueFields>(
    name: string,
    fields: F,
    options: QueueOptions,
): Dependency<Queue<F>> {
    const own = Object.assign({}, options);
    checkName(name, 'defineQueue');
    checkOptions(options, ['capacity', 'overflow', 'saved'], 'defineQueue', 'the third argument');
    for (const key of Object.keys(fields || {})) {
        if (fields[key] && typeof fields[key].integer === 'boolean') continue;
        throw badArgument(
            'defineQueue',
            `${name}.${key}`,
            fields[key],
            'Use a number type, such as field.f32',
        );
    }
    if (!fields || Object.keys(fields).length === 0) {
        throw badArgument(
            'defineQueue',
            `the list of fields of "${name}"`,
            fields,
            'Give at least one field',
        );
    }
    if (!(Number.isInteger(own.capacity) && own.capacity >= 1 && own.capacity <= MAX_CAPACITY)) {
        throw badArgument(
            'defineQueue',
            'capacity',
            own.capacity,
            `Pass a whole number from 1 to ${MAX_CAPACITY}`,
        );
    }
    if (['dropOldest', 'dropNewest', 'throw'].indexOf(own.overflow) < 0) {
        throw badArgument(
            'defineQueue',
            'overflow',
            own.overflow,
            `Pass 'dropOldest', 'dropNewest' or 'throw'`,
        );
    }
    return { resolveIn: (world) => world.resource(Queues).get(name, fields, own) as unknown as Queue<F> };
}
