import { EcsError, findType, typeOf } from '../../core/index';
import { isRedefinitionAllowed } from '../../extend/index';
import { findClass } from '../../schema/index';
import type { AnyClass, Plain } from '../../schema/index';
import { checkFunction } from '../../support/index';
import { badArgument } from '../arguments';
import { MAX_DEPTH } from '../state/plain-values';
import type { Loading } from './limits';

/** Brings one object's fields, as plain data, from one version to the next. It edits them, or returns new ones. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Migration = (fields: { [name: string]: any }) => object | void;

/** The fields of one object in a file. */
export type PlainFields = { [name: string]: Plain };

const stepsByClass = new WeakMap<AnyClass, Migration[]>();
const successors = new Map<string, AnyClass | number>();

/**
 * Lists the changes to a component, entity class, resource or command, oldest first. The class's version is
 * the number of steps, so only ever append to them. Use it as a class decorator or as a plain call.
 */
export function migrate(...steps: Migration[]): (Class: AnyClass, context?: unknown) => void {
    for (const step of steps) checkFunction(step, 'migrate');
    return (Class) => {
        checkFunction(Class, 'migrate');
        if (stepsByClass.has(Class))
            throw badArgument('migrate', Class, 'all the steps of a class in one call');
        stepsByClass.set(Class, steps);
    };
}

/** Lists the names under which older saves know a class or a tag. Use it as a class decorator or as a plain call. */
export function formerly(...names: string[]): (target: AnyClass | number, context?: unknown) => void {
    return (target) => {
        if (typeof target === 'number') typeOf(target, 'formerly');
        else checkFunction(target, 'formerly');
        for (const name of names) {
            const holder = successors.get(name);
            if (
                typeof name !== 'string' ||
                (holder !== undefined && holder !== target && !isRedefinitionAllowed())
            )
                throw badArgument('formerly', name, 'names that no other class or tag has claimed');
        }
        for (const name of names) successors.set(name, target);
    };
}

export function versionOf(Class: AnyClass | null): number {
    return ((Class && stepsByClass.get(Class)) || []).length;
}

/** The class or tag that a file means by this name. A present name goes before a former one. */
export function findSaved(name: string, isType: boolean): AnyClass | number | undefined {
    const type = isType ? findType(name) : undefined;
    const present = isType ? type && type.handle : findClass(name);
    return present === undefined ? successors.get(name) : present;
}

function contains(data: unknown, part: unknown, depth: number): boolean {
    if (typeof data !== 'object' || data === null || depth < 0) return false;
    const parts = data as PlainFields;
    return Object.keys(parts).some((key) => parts[key] === part || contains(parts[key], part, depth - 1));
}

/** Runs the steps from `version` on. */
export function upgrade(
    Class: AnyClass,
    version: number,
    fields: PlainFields,
    place: string,
    loading: Loading,
): PlainFields {
    const steps = stepsByClass.get(Class) || [];
    for (let at = version; at < steps.length; at++) {
        try {
            const result = steps[at](fields);
            // An arrow function that assigns to a part of the fields returns that part, which is no new set of fields.
            const isFields = typeof result === 'object' && result !== null && !Array.isArray(result);
            if (isFields && result !== fields && !contains(fields, result, MAX_DEPTH))
                fields = result as PlainFields;
        } catch (error) {
            const message = `${loading.call}(): ${place}: migration ${at + 1} threw "${String(error)}". Correct that step.`;
            throw Object.assign(new EcsError('MIGRATION_FAILED', message), { cause: error });
        }
    }
    return fields;
}
