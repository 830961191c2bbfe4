import type { TypeInfo, World } from '../../core/index';
import { captureLayout, componentsAt, isLocal } from '../../extend/index';
import { fieldsOf, nameOf } from '../../schema/index';
import { checkWorld } from '../arguments';

/** The properties that the library itself puts on components. */
const LIBRARY_KEYS = ['ent', 'canRecycle'];

/**
 * One sentence for each class whose data a save of this world would leave out, though nobody said so with
 * `keepLocal`. In debug mode, saving shows them as warnings.
 */
export function findUnsaved(world: World): string[] {
    checkWorld(world, 'findUnsaved');
    const { kinds, combinations } = captureLayout(world);
    const samples = new Map<TypeInfo, number>();
    kinds.forEach((kind, slot) => combinations[kind].forEach((type) => samples.set(type, slot)));
    const found: string[] = [];
    samples.forEach((slot, type) => {
        const problem = type.ctor && !isLocal(type.ctor.prototype) && problemOf(world, type, slot);
        if (problem) found.push(`"${type.name}" ${problem}, or mark it with keepLocal.`);
    });
    for (const resource of world.listResources()) {
        const Class = resource.constructor;
        if (nameOf(Class) === undefined && !isLocal(resource) && fieldsOf(Class).length > 0)
            found.push(
                `The resource ${Class.name} has fields but no name, so it is left out. Give it @named('…').`,
            );
    }
    return found.sort();
}

function problemOf(world: World, type: TypeInfo, slot: number): string | null {
    if (!type.canNew)
        return 'is registered with canNew = false, so it is left out. Add it again after loading';
    if (type.createStorage !== null || fieldsOf(type.ctor!).length > 0) return null;
    const sample: object[] = [];
    componentsAt(world, type, Int32Array.of(slot), sample);
    const keys = Object.keys(sample[0]).filter((key) => LIBRARY_KEYS.indexOf(key) < 0);
    return keys.length === 0
        ? null
        : `has no @field, so its data (${keys.join(', ')}) is left out. Declare its fields`;
}
