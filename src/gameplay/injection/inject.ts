import { addAttachHook, infoOf, SystemBase } from '../../extend/index';
import type { AnyClass } from '../../schema/index';
import { badArgument } from '../../support/index';
import { declareInjected } from './declarations';
import { checkInjectable } from './dependency';
import type { Dependency, Injectable } from './dependency';
import { injectInto } from './services';

interface StandardContext {
    name: string;
    kind: string;
    static: boolean;
    private: boolean;
    addInitializer(run: (this: object) => void): void;
}

let hooked = false;

/**
 * Fills a field of a system when the system attaches, before `filter()` and `init()` run. It also works in a
 * service. The constructor runs earlier, and cannot use the field. A missing service makes `add` throw
 * `MISSING_SERVICE`.
 */
export function inject(
    what: Dependency<unknown> | AnyClass<unknown>,
): (target: unknown, nameOrContext: string | object, descriptor?: unknown) => void {
    checkInjectable(what, 'inject');
    // It must return nothing: Babel would take a result for the property's descriptor.
    return (target, nameOrContext) => {
        if (typeof nameOrContext === 'string' && typeof target === 'object') {
            declare(target as object, nameOrContext, what);
            return;
        }
        const context = nameOrContext as StandardContext | undefined;
        if (!context || context.kind !== 'field' || context.static || context.private) {
            const name = context && (context.name || context);
            throw badArgument('inject', name, 'a public instance field to decorate');
        }
        // A standard decorator never sees its class, only the instances.
        context.addInitializer(function () {
            declare(Object.getPrototypeOf(this), context.name, what);
        });
    };
}

/** {@link inject} without decorators: `injectFields(Shooting, { audio: Audio })`. */
export function injectFields(
    Class: AnyClass,
    fields: Record<string, Dependency<unknown> | AnyClass<unknown>>,
): void {
    if (typeof Class !== 'function') throw badArgument('injectFields', Class, 'a class');
    if (typeof fields !== 'object' || fields === null)
        throw badArgument('injectFields', fields, 'the dependencies by field name');
    for (const name of Object.keys(fields)) checkInjectable(fields[name], 'injectFields');
    for (const name of Object.keys(fields)) declare(Class.prototype, name, fields[name]);
}

function declare(prototype: object, name: string, what: Injectable): void {
    declareInjected(prototype, name, what);
    if (hooked) return;
    hooked = true;
    addAttachHook(SystemBase, (system, world) => {
        const info = infoOf(system);
        injectInto(system, world, info, info.name);
    });
}
