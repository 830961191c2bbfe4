// The names of the `ecs` namespace that the core provides.

export { Entity } from './entities/entity';
export type { EntityClass } from './entities/entity';
export { EntityRef } from './entities/entity-ref';
export { EcsError } from './errors';
export { Group } from './groups/group';
export type { ExitReason } from './groups/group';
export { allOf, anyOf, excludeOf, Matcher, notAllOf, onlyOf } from './groups/matcher';
export type { IMatcher } from './groups/matcher';
export type { MatchRule } from './groups/rules';
export { CustomSystem } from './systems/custom-system';
export {
    AutoDestroyEntityReactiveSystem,
    ComblockSystem,
    EventSystem,
    ExecuteSystem,
    ReactiveSystem,
    RExecuteSystem,
} from './systems/kinds';
export type { IEntityEnterSystem, IEntityRemoveSystem, ISystemFirstUpdate } from './systems/kinds';
export type { SystemInfo } from './systems/node';
export { Phase } from './systems/phase';
export { System } from './systems/system';
export type { ISystem } from './systems/system';
export { Comp, IComponent } from './types/component';
export type { CompCtor, ComponentConstructor, ComponentType, CompType, IComp } from './types/component';
export { register, registerTag } from './types/register';
export { allowRedefinition, findType, registeredTypes, typeOf } from './types/registry';
export type { TypeInfo } from './types/registry';
export type { Unsubscribe, WorldObserver } from './world/observers';
export type { Pools, PoolTarget } from './world/pools';
export * from './world/shortcuts';
export { defaultWorld, World } from './world/world';
export type { ResourceClass, ResourceHooks, WorldOptions } from './world/world';
