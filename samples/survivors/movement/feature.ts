import { ecs } from 'creator-ecs';
import { defineAspect, defineFeature, parentOf } from 'creator-ecs/gameplay';
import type { EntityOf } from 'creator-ecs/gameplay';
import { Lifetime, Orbit, Placed, Position, Velocity } from '../shared/components';

const Movers = defineAspect('Movers', { required: { Position, Velocity } });
const Orbiters = defineAspect('Orbiters', { required: { Position, Orbit } });
const Mortals = defineAspect('Mortals', { required: { Lifetime } });

class Move extends ecs.ExecuteSystem {
    systemName = 'Move';

    filter() {
        return Movers.matcher;
    }

    update(movers: EntityOf<typeof Movers>[]) {
        for (const { Position, Velocity } of movers) {
            Position.x += Velocity.x * this.dt;
            Position.y += Velocity.y * this.dt;
        }
    }
}

/** Turns a direction by about `angle` radians, with arithmetic on which all engines agree. */
export function turn(direction: { x: number; y: number }, angle: number): void {
    const x = direction.x - direction.y * angle;
    const y = direction.y + direction.x * angle;
    const length = Math.sqrt(x * x + y * y);
    direction.x = x / length;
    direction.y = y / length;
}

class Circle extends ecs.ExecuteSystem {
    systemName = 'Circle';

    filter() {
        return Orbiters.matcher;
    }

    update(orbiters: EntityOf<typeof Orbiters>[]) {
        for (const orbiter of orbiters) {
            const { Position, Orbit } = orbiter;
            const center = Placed.of(parentOf(orbiter));
            if (center === null) continue;
            turn(Orbit, Orbit.speed * this.dt);
            Position.x = center.Position.x + Orbit.x * Orbit.radius;
            Position.y = center.Position.y + Orbit.y * Orbit.radius;
        }
    }
}

class Expire extends ecs.ExecuteSystem {
    systemName = 'Expire';

    filter() {
        return Mortals.matcher;
    }

    update(mortals: EntityOf<typeof Mortals>[]) {
        for (const mortal of mortals) if (mortal.Lifetime.timer.advance(this.dt)) mortal.destroy();
    }
}

export const MovementFeature = defineFeature('Movement', {
    components: [Position, Velocity, Orbit, Lifetime],
    systems: (group) => group.add(new Move()).add(new Circle()).add(new Expire()),
});
