import { EcsError, typeOf } from '../../core/index';
import type { ComponentType, TypeInfo } from '../../core/index';
import { defaultsOf, field, fieldsOf } from '../../schema/index';
import type { FieldType, NumberType } from '../../schema/index';
import { listOption } from '../../support/index';
import { fits } from '../wire/codec';
import { markedTypes } from './marks';
import type { Blend } from './marks';
import { Owner } from './owner';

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
    readonly snapDistance: number;
}

const BLENDS = ['linear', 'degrees', 'radians', 'quaternion'];

/** @internal The layouts of these types, or of all marked ones, and of `Owner`, sorted by name. */
export function layoutsOf(only: ReadonlyArray<ComponentType> | undefined, call: string): Layout[] {
    const marked = markedTypes();
    const listed = listOption(only, call, 'types').map((handle) => typeOf(handle, call));
    const types = only ? listed : Array.from(marked.keys());
    return Array.from(new Set(types.concat(typeOf(Owner))))
        .sort((a, b) => (a.name < b.name ? -1 : 1))
        .map((type, index) => {
            const options = marked.get(type) || {};
            const lanes = lanesOf(type, options.interpolate || {});
            return {
                index,
                type,
                lanes,
                ownerOnly: !!options.ownerOnly,
                markedOnly: !!options.markedOnly,
                snapDistance: options.snapDistance ?? Infinity,
            };
        });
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
