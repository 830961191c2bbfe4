import { EcsError } from '../../core/index';
import type { NumberType } from '../../schema/index';
import { ARRAY_CLASSES } from '../../support/index';

/** What a full queue does with one more record. */
export type Overflow = 'dropOldest' | 'dropNewest' | 'throw';

/** The numeric fields of a queue's records, as in `{ x: field.f32 }`. */
export interface QueueFields {
    readonly [name: string]: NumberType;
}

/** One field of all the records of a queue: a typed array. */
export interface QueueColumn {
    [index: number]: number;
}

/** The settings of a queue. */
export interface QueueOptions {
    /** How many records it holds, up to 16,777,216. */
    capacity: number;
    /** What a full queue does with one more record. */
    overflow: Overflow;
    /** False for a queue that only views use, which a load then empties. The default is true. */
    saved?: boolean;
}

/** A first-in, first-out stream of numeric records in typed arrays, for one reader. It never allocates. */
export class Queue<F = QueueFields> {
    /** A typed array per field. `push` and `shift` give the index of a record. */
    readonly columns: { readonly [K in keyof F]: QueueColumn };
    /** How many records it holds. */
    readonly capacity: number;
    /** How many records overflow has cost. It is not saved. */
    dropped = 0;
    /** @internal */
    readonly $list: QueueColumn[] = [];
    /** @internal */
    $head = 0;
    /** @internal */
    $count = 0;
    private readonly name: string;
    private readonly overflow: Overflow;

    /** @internal */
    constructor(name: string, fields: QueueFields, options: QueueOptions) {
        const columns: Record<string, QueueColumn> = {};
        this.name = name;
        this.capacity = options.capacity;
        this.overflow = options.overflow;
        // The index past the ring takes the writes to a record that was dropped.
        for (const key of Object.keys(fields))
            this.$list.push((columns[key] = newColumn(fields[key], options.capacity + 1)));
        this.columns = columns as Queue<F>['columns'];
    }

    /** How many records wait. */
    get count(): number {
        return this.$count;
    }

    /** Appends a record of zeros, and returns its index in the columns. */
    push(): number {
        if (this.$count === this.capacity) {
            if (this.overflow === 'throw') {
                throw new EcsError(
                    'TOO_MANY_MESSAGES',
                    `push(): the queue "${this.name}" is full at ${this.capacity}. Read it more often, or raise its capacity.`,
                );
            }
            this.dropped++;
            if (this.overflow === 'dropNewest') return this.capacity;
            this.shift();
        }
        const index = (this.$head + this.$count++) % this.capacity;
        for (let i = 0; i < this.$list.length; i++) this.$list[i][index] = 0;
        return index;
    }

    /** Takes the oldest record and returns its index, which is good until the next `push`; -1 if none waits. */
    shift(): number {
        if (this.$count === 0) return -1;
        const index = this.$head;
        this.$head = index + 1 === this.capacity ? 0 : index + 1;
        this.$count--;
        return index;
    }

    /** Drops every record. */
    clear(): void {
        this.$head = this.$count = 0;
    }
}

function newColumn(type: NumberType, length: number): QueueColumn {
    return new ARRAY_CLASSES[type.kind](length);
}
