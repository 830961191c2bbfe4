import { EcsError } from '../../core/index';
import type { ResourceClass, SystemInfo, World } from '../../core/index';
import { checkFunction, hasOwn } from '../../support/index';
import { badArgument, checkName, checkWorld, show } from '../checks';
import { systemsOf } from '../system-tree';
import { injectedFieldsOf } from './declarations';
import { isDependency } from './dependency';
import type { ClassKey, Dependency, Injectable, InjectionSite } from './dependency';

/** A typed key for a service that has no class, such as an interface or a number, or for an event of the bus. */
export class Token<T> implements Dependency<T> {
    /** What messages call it. Two tokens with one name are still different keys. */
    readonly name: string;

    constructor(name: string) {
        this.name = checkName(name, 'token');
    }

    resolveIn(world: World, site: InjectionSite): T {
        return world.resource(Services).get(this, site) as T;
    }
}

/** Makes a {@link Token}. */
export function token<T>(name: string): Token<T> {
    return new Token<T>(name);
}

/** What a service is found by. */
export type ServiceKey<T> = Token<T> | ClassKey<T>;

/** A service that a feature brings: see {@link service}. */
export interface ServiceDefinition<T = unknown> {
    /** What it is found by. */
    readonly key: ServiceKey<T>;
    /** Makes it, once per world. */
    create(world: World): T;
}

/** Describes a service for a feature's `services`. `create` is not called in a world that was given one by `provide`. */
export function service<T>(key: ServiceKey<T>, create: (world: World) => T): ServiceDefinition<T> {
    checkKey(key, 'service');
    checkFunction(create, 'service');
    return { key, create };
}

type Key = ServiceKey<unknown>;

/** @internal The services of one world. */
export class Services {
    private readonly values = new Map<Key, unknown>();
    private readonly offers = new Map<Key, ServiceDefinition>();
    /** The keys whose `create` is running, outermost first. */
    private readonly creating: Key[] = [];

    constructor(private readonly world: World) {}

    /** Makes `definition` the source of its key, unless there is one. */
    offer(definition: ServiceDefinition): void {
        if (!this.offers.has(definition.key)) this.offers.set(definition.key, definition);
    }

    get(key: Key, site: InjectionSite): unknown {
        if (this.values.has(key)) return this.values.get(key);
        const offer = this.offers.get(key);
        if (offer !== undefined) return this.create(offer);
        if (hasOwn(key, '$builtIn')) return this.world.resource(key as ResourceClass);
        throw new EcsError(
            'MISSING_SERVICE',
            `${site.label}: the world "${this.world.name}" has no service ${labelOf(key)}. ` +
                `Call provide() first, or list it in a feature's services.`,
        );
    }

    /** Stores a service and fills its own fields. It is stored first, so that two services may inject each other. */
    set(key: Key, value: unknown): void {
        const had = this.values.has(key);
        const earlier = this.values.get(key);
        this.values.set(key, value);
        try {
            if (isObject(value)) injectInto(value, this.world, null, labelOf(key));
        } catch (error) {
            if (had) this.values.set(key, earlier);
            else this.values.delete(key);
            throw error;
        }
    }

    /** Hands a new service to every system and service that was given the old one. */
    spread(key: Key, value: unknown): void {
        const holders = Array.from(this.values.values()).filter(isObject);
        for (const holder of holders.concat(systemsOf(this.world).map((info) => info.system))) {
            injectedFieldsOf(holder).forEach((what, name) => {
                if (what === key) (holder as Record<string, unknown>)[name] = value;
            });
        }
    }

    private create(offer: ServiceDefinition): unknown {
        const at = this.creating.indexOf(offer.key);
        if (at >= 0) {
            const path = this.creating.slice(at).concat(offer.key).map(labelOf).join(' -> ');
            throw new EcsError(
                'SERVICE_CYCLE',
                `resolve(): making a service needs itself: ${path}. Use an @inject field in one of them.`,
            );
        }
        this.creating.push(offer.key);
        try {
            const value = offer.create(this.world);
            if (value === undefined)
                throw badArgument(
                    'service',
                    `what was made for ${labelOf(offer.key)}`,
                    value,
                    'Return the service',
                );
            this.set(offer.key, value);
            return value;
        } finally {
            this.creating.pop();
        }
    }
}

/**
 * Gives a world a service, and returns it. It wins over a feature's service of that key, and replaces an
 * earlier one in the fields that hold it, which is how a test swaps in a fake.
 */
export function provide<T>(world: World, key: ServiceKey<T>, value: T): T {
    checkKey(key, 'provide');
    if (value === undefined) throw badArgument('provide', labelOf(key), value, 'Pass the service');
    const services = checkWorld(world, 'provide').resource(Services);
    services.set(key, value);
    services.spread(key, value);
    return value;
}

/** What `@inject(what)` would put in a field, for code that is not a system. */
export function resolve<T>(world: World, what: Injectable<T>): T {
    checkInjectable(what, 'resolve');
    return resolveAt(checkWorld(world, 'resolve'), what, { system: null, label: 'resolve()' }) as T;
}

/** @internal */
export function injectInto(target: object, world: World, system: SystemInfo | null, owner: string): void {
    injectedFieldsOf(target).forEach((what, name) => {
        const site = { system, label: `${owner}.${name}` };
        (target as Record<string, unknown>)[name] = resolveAt(world, what, site);
    });
}

/** @internal */
export function checkInjectable(what: unknown, call: string): void {
    if (typeof what === 'function' || isDependency(what)) return;
    throw badArgument(call, 'the dependency', what, 'Pass a class, a token or another dependency');
}

function resolveAt(world: World, what: Injectable<unknown>, site: InjectionSite): unknown {
    return isDependency(what) ? what.resolveIn(world, site) : world.resource(Services).get(what, site);
}

function checkKey(key: unknown, call: string): void {
    if (typeof key === 'function' || key instanceof Token) return;
    throw badArgument(call, 'the key', key, 'Pass a class or a token');
}

function labelOf(key: Key): string {
    return key instanceof Token ? key.name : show(key);
}

function isObject(value: unknown): value is object {
    return typeof value === 'object' && value !== null;
}
