import type { SystemInfo, World } from '../../core/index';

/** Who asks for a dependency. */
export interface InjectionSite {
    /** The system that is attaching, or null for a service or a call of `resolve`. */
    readonly system: SystemInfo | null;
    /** What to call the place in a message, as in `Shooting.audio`. */
    readonly label: string;
}

/** A recipe for a value that depends on the world: what `@inject` and `resolve` take beside classes. */
export interface Dependency<T> {
    /** Makes or finds the value. It runs once for each field that is injected. */
    resolveIn(world: World, site: InjectionSite): T;
}

/** A class used as a key, an abstract one included. */
// eslint-disable-next-line @typescript-eslint/no-unsafe-function-type
export type ClassKey<T> = Function & { prototype: T };

/** Anything that `@inject` and `resolve` take. */
export type Injectable<T> = Dependency<T> | ClassKey<T>;

export function isDependency(value: unknown): value is Dependency<unknown> {
    return typeof value === 'object' && value !== null && 'resolveIn' in value;
}

/** Marks one of the library's resources as a service that every world has. */
export function builtInService(Class: object): void {
    Object.defineProperty(Class, '$builtIn', { value: true });
}
