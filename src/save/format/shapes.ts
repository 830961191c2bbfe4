import type { MatchRule } from '../../core/index';
import type { ReaderKind } from '../../extend/index';
import { isWhole, show } from '../arguments';
import type { Bag } from '../state/column';
import { MAX_ID } from './document';
import type { Numbers, SavedGroup } from './document';
import type { Loading } from './limits';

const RULE_KINDS: MatchRule['kind'][] = ['allOf', 'anyOf', 'onlyOf', 'excludeOf', 'notAllOf'];
const READER_KINDS: ReaderKind[] = ['reactive', 'enter', 'comblock', 'event'];

/** Checks the parts of a parsed file. `what` says in an error which part is wrong. */
export class Shapes {
    constructor(readonly loading: Loading) {}

    wrong(what: string, wanted: string, value: unknown): Error {
        return this.loading.damaged(
            `${what} must be ${wanted}, but is ${value === undefined ? 'missing' : show(value)}`,
        );
    }

    object(value: unknown, what: string): Bag {
        if (Object.prototype.toString.call(value) === '[object Object]') return value as Bag;
        throw this.wrong(what, 'an object', value);
    }

    /** An array that is left out is empty. */
    array(value: unknown, what: string): unknown[] {
        if (value === undefined || Array.isArray(value)) return value || [];
        throw this.wrong(what, 'an array', value);
    }

    objects(value: unknown, what: string): Bag[] {
        return this.array(value, what).map((item) => this.object(item, `each of ${what}`));
    }

    /** A name can become the key of an object, where `__proto__` would do harm. */
    name(value: unknown, what: string): string {
        if (typeof value === 'string' && value !== '__proto__') return value;
        throw this.wrong(what, 'a name', value);
    }

    /** @param fallback The value of a number that may be left out. */
    whole(value: unknown, what: string, min = 0, fallback?: number): number {
        if (value === undefined && fallback !== undefined) return fallback;
        if (isWhole(value, min, MAX_ID)) return value + 0;
        throw this.wrong(what, `a whole number from ${min} up`, value);
    }

    oneOf<T>(value: unknown, known: T[], what: string): T {
        if (known.indexOf(value as T) >= 0) return value as T;
        throw this.wrong(what, `one of ${known.join(', ')}`, value);
    }
}

/** How one stored form writes the lists of a group. */
export interface ListWriter {
    slots(list: Numbers): unknown;
    numbers(list: Numbers): unknown;
}

/** How it reads them. */
export interface ListReader {
    slots(data: unknown, what: string): Numbers;
    numbers(data: unknown, what: string): Numbers;
    /** How many of the first `seen` entries of an order are left after reading it. */
    seen(order: unknown, seen: number): number;
}

/** Both stored forms lay a group out alike. */
export function writeGroup(
    { rules, order, readers, arrivals, seenByDeparted }: SavedGroup,
    lists: ListWriter,
): Bag {
    const group: Bag = {
        match: rules.map(({ kind, names }) => [kind as string].concat(names)),
        order: lists.slots(order),
    };
    if (arrivals !== null) group.events = { arrivals: lists.numbers(arrivals), seenByDeparted };
    if (readers.length === 0) return group;
    group.systems = readers.map(({ kind, seen, started, changed, exits }) => ({
        kind,
        seen,
        started,
        changed: lists.slots(changed),
        exits: exits.map(({ id, alive, Class }) => (alive ? id : [id, Class])),
    }));
    return group;
}

export function readGroup(group: Bag, lists: ListReader, shapes: Shapes): SavedGroup {
    const events = group.events === undefined ? null : shapes.object(group.events, '"events"');
    const order = lists.slots(group.order, '"order"');
    const arrivals = events && lists.numbers(events.arrivals, '"arrivals"');
    const seen = (value: unknown, what: string): number => lists.seen(group.order, shapes.whole(value, what));
    return {
        rules: shapes.array(group.match, '"match"').map((item) => {
            const rule = shapes.array(item, 'a rule');
            const names = rule.slice(1).map((name) => shapes.name(name, 'a type in a rule'));
            return { kind: shapes.oneOf(rule[0], RULE_KINDS, 'the kind of a rule'), names };
        }),
        order,
        readers: shapes.objects(group.systems, '"systems"').map((system) => ({
            kind: shapes.oneOf(system.kind, READER_KINDS, 'the kind of a system'),
            seen: seen(system.seen, '"seen"'),
            started: shapes.oneOf(system.started, [true, false], '"started"'),
            changed: lists.slots(system.changed, '"changed"'),
            exits: shapes.array(system.exits, '"exits"').map((exit) => ({
                id: shapes.whole(Array.isArray(exit) ? exit[0] : exit, 'the id of an exit', 1),
                alive: !Array.isArray(exit),
                Class:
                    Array.isArray(exit) && exit[1] !== null
                        ? shapes.name(exit[1], 'the class of an exit')
                        : null,
            })),
        })),
        arrivals,
        seenByDeparted: events ? seen(events.seenByDeparted, '"seenByDeparted"') : 0,
    };
}
