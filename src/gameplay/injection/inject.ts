import { addAttachHook, infoOf, SystemBase } from '../../extend/index';
import { badArgument } from '../checks';
import { declareInjected } from './declarations';
import type { ClassKey, Injectable } from './dependency';
import { checkInjectable, injectInto } from './services';

/** A property decorator, legacy or standard. */
export type InjectDecorator = (target: unknown, nameOrContext: string | object, descriptor?: unknown) => void;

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
 * service. The constructor runs earlier, and cannot use the field.
 */
export function inject(what: Injectable<unknown>): InjectDecorator {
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
            throw badArgument('inject', 'the member', name, 'Put @inject on a public instance field');
        }
        // A standard decorator never sees its class, only the instances.
        context.addInitializer(function () {
            declare(Object.getPrototypeOf(this), context.name, what);
        });
    };
}

/** {@link inject} without decorators: `injectFields(Shooting, { audio: Audio })`. */
export function injectFields(Class: ClassKey<object>, fields: { [name: string]: Injectable<unknown> }): void {
    if (typeof Class !== 'function') throw badArgument('injectFields', 'the class', Class, 'Pass a class');
    for (const name of Object.keys(fields)) checkInjectable(fields[name], 'injectFields');
    for (const name of Object.keys(fields)) declare(Class.prototype, name, fields[name]);
}

function declare(prototype: object, name: string, what: Injectable<unknown>): void {
    declareInjected(prototype, name, what);
    if (hooked) return;
    hooked = true;
    addAttachHook(SystemBase, (system, world) => {
        const info = infoOf(system);
        injectInto(system, world, info, info.name);
    });
}
