import { defaultWorld, EcsError, Entity, findType, registeredTypes, World } from '../core/index';
import type { SystemInfo, TypeInfo } from '../core/index';
import { mismatches, sessions, walk } from '../debug/index';
import { compositionAt, eidAt, entityAt } from '../extend/index';
import { checkCount, checkFunction } from '../support/index';
import { Census } from './census';
import { editPlace } from './editing';
import { featuresByType } from './features';
import { fieldView } from './field-view';
import { Pause } from './pause';
import { childrenOf, locate, noSuchField } from './places';
import { parseQuery } from './query';
import { groupView, Timings } from './timings';
import type {
    ComponentView,
    EntityRow,
    FieldList,
    FieldPath,
    GroupView,
    MatchView,
    SearchOptions,
    SearchResult,
    SystemView,
    TypeView,
} from './views';

const MAX_COUNT = 0x7fffffff;

/** The inspections of one world share its pause. */
const pauses = new WeakMap<World, Pause>();

/**
 * Reads and changes a world for a tool, with no DOM. It times the world's systems until `dispose`. A change
 * that is refused throws an `EcsError` that says why, and changes nothing.
 */
export class Inspection {
    /** The world that is inspected. */
    readonly world: World;
    /** @internal */
    private readonly $census: Census;
    /** @internal */
    private readonly $timings: Timings;
    /** @internal The pause that this inspection began. */
    private $pause: Pause | undefined;

    constructor(world: World = defaultWorld) {
        checkWorld(world, 'new Inspection');
        this.world = world;
        this.$census = new Census(world);
        this.$timings = new Timings(world);
    }

    /** Whether the world is paused. */
    get paused(): boolean {
        return pauses.has(this.world);
    }

    /**
     * Finds entities by words that must all hold: `Name` or a part of one, `!Name` for a type that they lack,
     * `"A name"`, and `#12` for an id. An empty query finds all.
     */
    search(query = '', options: SearchOptions = {}): SearchResult {
        const world = this.world;
        const { from = 0, count = 100, group: key } = options;
        checkText(query, 'search');
        checkCount(from, MAX_COUNT, 'search');
        checkCount(count, MAX_COUNT, 'search');
        const group = world.listGroups().find((each) => each.matcher.key === key);
        if (key !== undefined && !group)
            throw badArgument('search', `no group has the key "${key}"`, 'groups()');
        const { eids, test, unknown } = parseQuery(query);
        const rows: EntityRow[] = [];
        let total = 0;
        this.$census.forEach(
            (entity) => test(entity) && (!group || group.matcher.isMatch(entity)),
            (slot) => {
                if (eids.length > 0 && eids.indexOf(eidAt(world, slot)) < 0) return;
                if (total++ < from || rows.length === count) return;
                const entity = entityAt(world, slot)!;
                rows.push({ eid: entity.eid, components: world.listTypes(entity).map((type) => type.name) });
            },
        );
        return { total, rows, unknown };
    }

    /** An entity's components and tags, or null if it does not live. */
    components(eid: number): ComponentView[] | null {
        const entity = this.world.getEntityByEid(eid);
        const features = featuresByType(allSystems(this.world));
        return entity ? this.world.listTypes(entity).map((type) => componentView(type, features)) : null;
    }

    /** The first `count` fields of a component, or of a value in one. There are none where `path` leads nowhere. */
    fields(eid: number, path: FieldPath, count = 100): FieldList {
        checkPath(path, 'fields');
        checkCount(count, MAX_COUNT, 'fields');
        const entity = this.world.getEntityByEid(eid);
        const place = entity && locate(entity, path);
        const { total, places } = place ? childrenOf(place, count) : { total: 0, places: [] };
        return { total, fields: places.map(fieldView) };
    }

    /**
     * Sets a field from text as a person types it, and marks the component changed. A `@field` is checked
     * against its type; any other keeps the type that it has now.
     */
    edit(eid: number, path: FieldPath, text: string): void {
        checkPath(path, 'edit');
        checkText(text, 'edit');
        const entity = liveEntity(this.world, eid, 'edit');
        const place = locate(entity, path);
        if (!place) throw noSuchField('edit', entity, path);
        editPlace(this.world, place, text);
        if (path[0] !== '') entity.markChanged(typeNamed(String(path[0]), 'edit').handle);
    }

    /** Adds a component or a tag by its registered name. */
    addComponent(eid: number, name: string): void {
        liveEntity(this.world, eid, 'addComponent').add(typeNamed(name, 'addComponent').handle);
    }

    /** Removes a component or a tag by its registered name. */
    removeComponent(eid: number, name: string): void {
        liveEntity(this.world, eid, 'removeComponent').remove(typeNamed(name, 'removeComponent').handle);
    }

    /** Destroys an entity. */
    destroy(eid: number): void {
        liveEntity(this.world, eid, 'destroy').destroy();
    }

    /** For each system with a filter, why an entity does or does not match it. Empty if the entity does not live. */
    explain(eid: number): MatchView[] {
        const entity = this.world.getEntityByEid(eid);
        const filtering = entity ? allSystems(this.world).filter((system) => system.group) : [];
        return filtering.map((system) => ({
            system: system.name,
            enabled: isOn(system),
            broken: mismatches(entity!, system.group!.matcher),
        }));
    }

    /** The world's roots, with their systems nested as composed. */
    systems(): SystemView[] {
        return this.world.listRoots().map((root) => this.$timings.view(root));
    }

    /** Switches a system or a group of systems on or off. */
    setEnabled(id: number, enabled: boolean): void {
        const found = allSystems(this.world).find((system) => this.$timings.of(system).id === id);
        if (!found) throw badArgument('setEnabled', `no system has the id ${id}`, 'systems()');
        found.system.enabled = !!enabled;
    }

    /** The world's groups of entities, oldest first. */
    groups(): GroupView[] {
        return this.world.listGroups().map(groupView);
    }

    /** Every registered type, with how many entities have it and how many objects its pool holds. */
    types(): TypeView[] {
        const world = this.world;
        const sizes: number[] = [];
        const samples = new Map<number, Entity>();
        this.$census.forEach(
            () => true,
            (slot) => {
                const composition = compositionAt(world, slot);
                if (!sizes[composition]) samples.set(composition, entityAt(world, slot)!);
                sizes[composition] = (sizes[composition] || 0) + 1;
            },
        );
        const counts = new Map<TypeInfo, number>();
        samples.forEach((sample, composition) => {
            for (const type of world.listTypes(sample))
                counts.set(type, (counts.get(type) || 0) + sizes[composition]);
        });
        const features = featuresByType(allSystems(world));
        return registeredTypes().map((type) => ({
            ...componentView(type, features),
            count: counts.get(type) || 0,
            spare: type.ctor && !type.createStorage ? world.pools.size(type.ctor) : 0,
        }));
    }

    /** What debug mode has warned of, oldest first, or null while it is off. */
    warnings(): string[] | null {
        const session = sessions.get(this.world);
        return session ? Array.from(session.warnings.values()) : null;
    }

    /** From now on the `execute` and `debugExecute` of the world's roots do nothing, and no frame is counted. */
    pause(): void {
        if (!this.paused) pauses.set(this.world, (this.$pause = new Pause(this.world)));
    }

    /** Ends a pause. */
    resume(): void {
        if (this.paused) pauses.get(this.world)!.end();
        pauses.delete(this.world);
    }

    /** Pauses, and lets the game's next frame run: one call for each root and choice of phases. */
    step(): void {
        this.pause();
        pauses.get(this.world)!.steps++;
    }

    /** Runs `frame`, but during a pause only once for each step. It is for a game loop that does more than `execute`. */
    runFrame(frame: () => void): void {
        checkFunction(frame, 'runFrame');
        if (this.paused) pauses.get(this.world)!.loop(frame);
        else frame();
    }

    /** Runs `action` as if there were no pause, for a tool that executes frames itself. */
    withoutPause<T>(action: () => T): T {
        checkFunction(action, 'withoutPause');
        return this.paused ? pauses.get(this.world)!.lift(action) : action();
    }

    /** Stops timing, and ends the pause if this inspection began it. */
    dispose(): void {
        this.$timings.stop();
        if (pauses.get(this.world) === this.$pause) this.resume();
    }
}

/** @internal */
export function checkWorld(world: unknown, call: string): void {
    if (!(world instanceof World))
        throw new EcsError(
            'BAD_ARGUMENT',
            `${call}(): got what is not a world. Pass a World, such as root.world.`,
        );
}

function checkText(text: unknown, call: string): void {
    if (typeof text !== 'string')
        throw new EcsError('BAD_ARGUMENT', `${call}(): got ${typeof text}. Pass a string.`);
}

function checkPath(path: unknown, call: string): void {
    if (!Array.isArray(path))
        throw new EcsError(
            'BAD_ARGUMENT',
            `${call}(): the path is no array. Pass one such as ['Position', 'x'].`,
        );
}

function badArgument(call: string, problem: string, source: string): EcsError {
    return new EcsError('BAD_ARGUMENT', `${call}(): ${problem}. Take one from ${source}.`);
}

function liveEntity(world: World, eid: number, call: string): Entity {
    const entity = world.getEntityByEid(eid);
    if (entity instanceof Entity) return entity;
    throw new EcsError('DEAD_ENTITY', `${call}(): entity ${eid} does not live. Take one from search().`);
}

function typeNamed(name: string, call: string): TypeInfo {
    const type = findType(name);
    if (type) return type;
    throw new EcsError(
        'UNREGISTERED_TYPE',
        `${call}(): no type is registered as "${name}". Take one from types().`,
    );
}

function componentView(type: TypeInfo, features: Map<string, string>): ComponentView {
    const kind = !type.ctor ? 'tag' : type.createStorage ? 'packed' : 'class';
    return { name: type.name, kind, feature: features.get(type.name) };
}

function allSystems(world: World): SystemInfo[] {
    const systems: SystemInfo[] = [];
    for (const root of world.listRoots()) walk(root, (system) => systems.push(system));
    return systems;
}

function isOn(system: SystemInfo | null): boolean {
    return !system || (system.system.enabled !== false && isOn(system.parent));
}
