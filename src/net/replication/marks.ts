import { Comp, EcsError, findType, register, typeOf } from '../../core/index';
import type { ComponentType, TypeInfo } from '../../core/index';
import { defaultsOf, defineFields, field, fieldsOf } from '../../schema/index';
import type { AnyClass, FieldType, NumberType } from '../../schema/index';
import { badArgument, positive } from '../limits';
import { fits } from '../wire/codec';

/** How a client moves from one value to the next: in a line, or the short way round. */
export type Blend = 'linear' | 'degrees' | 'radians' | 'quaternion';

/** How a component is replicated. */
export interface ReplicatedOptions {
    /** True to send it only to the player that the entity's `Owner` names. */
    ownerOnly?: boolean;
    /**
     * True to look for changes only after `entity.markChanged`, and in a component that was just added. It spares
     * the server comparing every component on every tick; a change that is not marked is not sent.
     */
    markedOnly?: boolean;
    /** The float and vector fields that clients move smoothly, as in `{ x: 'linear', angle: 'degrees' }`. */
    interpolate?: { [field: string]: Blend };
    /** A linear field that changes by more than this at once jumps, as it should for a teleport. */
    snap?: number;
}

/** @internal The smallest part of a component that is sent by itself: a field, or one axis of a vector. */
export interface Lane {
    readonly name: string;
    readonly axis: string | null;
    /** The field's type, which for an axis is the vector's. */
    readonly type: FieldType;
    readonly number: NumberType | null;
    /** What a number counts as until the component holds a valid one. */
    readonly initial: number;
    readonly mayRefer: boolean;
    readonly blend: Blend | null;
    /** How many lanes the field has. */
    readonly width: number;
}

/** @internal A replicated type as both sides see it. */
export interface Layout {
    readonly index: number;
    readonly type: TypeInfo;
    readonly lanes: Lane[];
    readonly ownerOnly: boolean;
    readonly markedOnly: boolean;
    readonly snap: number;
}

/** @internal An operation on the wire is `(index * 4 + op) * 2`, plus 1 if another follows for the same entity. */
export enum Op {
    Change = 0,
    Add = 1,
    Remove = 2,
    /** With index 0, the entity is gone. With index 1, it has exactly the components that follow. */
    Entity = 3,
}

const BLENDS = ['linear', 'degrees', 'radians', 'quaternion'];
const marks = new Map<AnyClass | number, ReplicatedOptions>();

/**
 * Marks a component class, a class of tags or one tag, so that the server sends it to clients. Also a plain
 * call: `replicated()(Position)`.
 */
export function replicated(
    options: ReplicatedOptions = {},
): (target: AnyClass | number, context?: unknown) => void {
    if (typeof options !== 'object') throw badArgument('replicated', 'write it with brackets: @replicated()');
    if (options.snap !== undefined) positive(options.snap, 'replicated', 'snap');
    return (target) => {
        if (typeof target !== 'function' && typeof target !== 'number')
            throw badArgument('replicated', `got ${String(target)}. Pass a component class or a tag`);
        marks.set(target, options);
    };
}

/** Says which player an entity belongs to. That player always sees it, with its `ownerOnly` components. */
export class Owner extends Comp {
    /** The owner's `playerId`; -1 for nobody. */
    playerId = -1;

    reset(): void {
        this.playerId = -1;
    }
}
defineFields(Owner, { playerId: field.i32 });
register('ecs.Owner')(Owner);

/** @internal The layouts of these types, or of all marked ones, and of `Owner`, sorted by name. */
export function layoutsOf(only: ReadonlyArray<ComponentType> | undefined): Layout[] {
    const chosen = new Map<TypeInfo, ReplicatedOptions>();
    marks.forEach((options, target) => {
        for (const handle of handlesOf(target)) {
            const type = typeOf(handle, 'replicated');
            // The editor may have put a newer class in its place.
            if (findType(type.name) === type) chosen.set(type, options);
        }
    });
    const types = only ? only.map((handle) => typeOf(handle, 'new Replication')) : Array.from(chosen.keys());
    return Array.from(new Set(types.concat(typeOf(Owner))))
        .sort((a, b) => (a.name < b.name ? -1 : 1))
        .map((type, index) => {
            const options = chosen.get(type) || {};
            const lanes = lanesOf(type, options.interpolate || {});
            return {
                index,
                type,
                lanes,
                ownerOnly: !!options.ownerOnly,
                markedOnly: !!options.markedOnly,
                snap: options.snap ?? Infinity,
            };
        });
}

/** A class that is no component is taken for a class of tags. */
function handlesOf(target: AnyClass | number): ComponentType[] {
    if (typeof target === 'number' || 'tid' in target) return [target as ComponentType];
    const statics = target as unknown as Record<string, number>;
    const keys = Object.keys(statics).filter((key) => typeof statics[key] === 'number');
    const areTags = keys.length > 0 && keys.every((key) => typeOf(statics[key]).name.indexOf(key) >= 0);
    return areTags ? keys.map((key) => statics[key]) : [target as unknown as ComponentType];
}

function lanesOf(info: TypeInfo, blends: Record<string, Blend>): Lane[] {
    const refuse = (problem: string): EcsError =>
        new EcsError('NOT_REPLICABLE', `new Replication(): "${info.name}" ${problem}.`);
    if (!info.canNew)
        throw refuse('is registered with canNew = false, so a client cannot make one. Send a data component');
    const fields = info.ctor ? fieldsOf(info.ctor) : [];
    for (const name of Object.keys(blends)) {
        const type = fields.find((other) => other.name === name)?.type;
        const axes = type?.kind === 'vector' ? type.axes.length : 0;
        if (BLENDS.indexOf(blends[name]) < 0)
            throw refuse(`has the blend "${blends[name]}". Use ${BLENDS.join(', ')}`);
        if (
            blends[name] === 'quaternion'
                ? axes !== 4
                : !(axes > 0 || type?.kind === 'f32' || type?.kind === 'f64')
        )
            throw refuse(
                `cannot interpolate "${name}" as ${blends[name]}. Name a float or vector @field that suits it`,
            );
    }
    const defaults = (info.ctor && defaultsOf(info.ctor)) || {};
    const lanes: Lane[] = [];
    for (const { name, type } of fields) {
        const blend = blends[name] || null;
        const axes: ReadonlyArray<string | null> = type.kind === 'vector' ? type.axes : [null];
        const number = type.kind === 'vector' ? field.f64 : 'integer' in type ? type : null;
        const initial = number && fits(number, defaults[name]) ? (defaults[name] as number) : 0;
        for (const axis of axes)
            lanes.push({
                name,
                axis,
                type,
                number,
                initial,
                mayRefer: mayRefer(type),
                blend,
                width: axes.length,
            });
    }
    return lanes;
}

function mayRefer(type: FieldType): boolean {
    return 'of' in type
        ? mayRefer(type.of)
        : type.kind === 'entity' || type.kind === 'object' || type.kind === 'instance';
}
