import type { World } from '../../core/index';
import { debugWarn, isDebugging } from '../../extend/index';
import { fieldsOf, nameOf } from '../../schema/index';
import type { AnyClass } from '../../schema/index';

/** @internal In debug mode, points out the numbers, strings and booleans of a message that no copy would have. */
export function warnOfUndeclared(world: World, message: object): void {
    if (!isDebugging(world)) return;
    const Class = message.constructor as AnyClass;
    const declared = fieldsOf(Class).map((field) => field.name);
    for (const key of Object.keys(message)) {
        const value = (message as Record<string, unknown>)[key];
        if (value === null || Object(value) === value || declared.indexOf(key) >= 0) continue;
        // A message class may be a component, whose own switch is no data. As in saves, `_` marks a local property.
        if (key === 'canRecycle' || key[0] === '$' || key[0] === '_') continue;
        debugWarn(
            world,
            `${nameOf(Class)}.${key} has no @field, so sendCopy() leaves it out of the message.`,
        );
    }
}
