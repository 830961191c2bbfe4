import { allOf, Comp, ExecuteSystem, typeOf } from '../../core/index';
import type { ComponentConstructor, Entity, IMatcher } from '../../core/index';
import { field } from '../../schema/index';
import { badArgument } from '../checks';

/** The value that lies `alpha` of the way from `previous` to `current`. */
export function lerp(previous: number, current: number, alpha: number): number {
    return previous + (current - previous) * alpha;
}

/** A base for a position component that fixed steps move and that every frame draws. */
export class Interpolated extends Comp {
    /** The present position. */
    @field.f64 x = 0;
    /** The present position. */
    @field.f64 y = 0;
    /** The present position. A 2D game leaves it at 0. */
    @field.f64 z = 0;
    /** The position before the latest step. */
    @field.f64 previousX = 0;
    /** The position before the latest step. */
    @field.f64 previousY = 0;
    /** The position before the latest step. */
    @field.f64 previousZ = 0;
    /** False until the first step after a spawn or a `teleport`, so that neither is drawn as a streak. */
    @field.bool hasPrevious = false;

    /** Where to draw it, given the fixed step's `clock.alpha`. */
    xAt(alpha: number): number {
        return this.hasPrevious ? lerp(this.previousX, this.x, alpha) : this.x;
    }

    /** Where to draw it, given the fixed step's `clock.alpha`. */
    yAt(alpha: number): number {
        return this.hasPrevious ? lerp(this.previousY, this.y, alpha) : this.y;
    }

    /** Where to draw it, given the fixed step's `clock.alpha`. */
    zAt(alpha: number): number {
        return this.hasPrevious ? lerp(this.previousZ, this.z, alpha) : this.z;
    }

    /** Moves it without drawing the way there. */
    teleport(x: number, y: number, z = 0): void {
        this.x = x;
        this.y = y;
        this.z = z;
        this.hasPrevious = false;
    }

    /** Makes the present values the previous ones. Override it to keep more, such as an angle. */
    keepPrevious(): void {
        this.previousX = this.x;
        this.previousY = this.y;
        this.previousZ = this.z;
        this.hasPrevious = true;
    }

    reset(): void {
        this.x = this.y = this.z = this.previousX = this.previousY = this.previousZ = 0;
        this.hasPrevious = false;
    }
}

/** Calls `keepPrevious()` on every component of a type. It goes first in a `FixedStep`. */
export class KeepPrevious extends ExecuteSystem {
    private readonly type: ComponentConstructor<{ keepPrevious(): void }>;

    constructor(type: ComponentConstructor<{ keepPrevious(): void }>) {
        super();
        this.type = type;
        this.systemName = `KeepPrevious(${typeOf(type, 'new KeepPrevious').name})`;
        if (typeof type !== 'function' || typeof type.prototype.keepPrevious !== 'function') {
            throw badArgument(
                'new KeepPrevious',
                'the type',
                type,
                'Pass a component that has keepPrevious()',
            );
        }
    }

    filter(): IMatcher {
        return allOf(this.type);
    }

    update(entities: Entity[]): void {
        const type = this.type;
        for (let i = 0; i < entities.length; i++) entities[i].get(type).keepPrevious();
    }
}
