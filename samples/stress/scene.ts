import { ecs } from 'creator-ecs';
import { Chunk, PackedSystem, registerPacked, spawnMany } from 'creator-ecs/packed';
import { field } from 'creator-ecs/schema';

export const WIDTH = 960;
export const HEIGHT = 800;
/** The share of new particles that hunt another. */
const HUNTERS = 0.005;

@registerPacked('Position')
export class Position {
    @field.f32 x = 0;
    @field.f32 y = 0;
}

@registerPacked('Velocity')
export class Velocity {
    @field.f32 x = 0;
    @field.f32 y = 0;
}

@ecs.register('Life')
export class Life extends ecs.Comp {
    @field.f32 seconds = 60;

    reset(): void {
        this.seconds = 60;
    }
}

enum Mood {
    Calm,
    Angry,
}

@ecs.register('Chase')
export class Chase extends ecs.Comp {
    @field.entity prey: ecs.EntityRef<Particle> | null = null;
    @field.enum(Mood) mood = Mood.Calm;
    @field.u8 speed = 90;

    reset(): void {
        this.prey = null;
        this.mood = Mood.Calm;
        this.speed = 90;
    }
}

@ecs.registerTag()
class Tag {
    static Frozen = 0;
}

export interface Particle extends ecs.Entity {
    Position: Position;
    Velocity: Velocity;
    Life: Life;
    Chase: Chase;
}

/** Keeps the number of particles at `target`. Unlike an `ExecuteSystem`, it also runs while there are none. */
class SpawnSystem extends ecs.CustomSystem<Particle> {
    systemName = 'Spawn';
    target = 0;

    filter(): ecs.IMatcher {
        return ecs.allOf(Life);
    }

    protected run(): number {
        while (this.group.count > this.target) this.group.entity.destroy();
        if (this.group.count < this.target) this.spawn(this.target - this.group.count);
        return this.target;
    }

    private spawn(count: number): void {
        spawnMany<Particle>(this.world, count, [Position, Velocity, Life], (particle) => {
            const angle = Math.random() * 2 * Math.PI;
            const distance = 60 + Math.random() * 300;
            const speed = 70 + Math.random() * 25;
            particle.Position.x = WIDTH / 2 + Math.cos(angle) * distance;
            particle.Position.y = HEIGHT / 2 + Math.sin(angle) * distance;
            particle.Velocity.x = -Math.sin(angle) * speed;
            particle.Velocity.y = Math.cos(angle) * speed;
            particle.Life.seconds = 10 + Math.random() * 110;
            if (Math.random() < HUNTERS) particle.add(Chase);
        });
    }
}

class AgeSystem extends ecs.ExecuteSystem<Particle> {
    systemName = 'Age';

    filter(): ecs.IMatcher {
        return ecs.allOf(Life).excludeOf(Tag.Frozen);
    }

    update(particles: Particle[]): void {
        for (const particle of particles) if ((particle.Life.seconds -= this.dt) <= 0) particle.destroy();
    }
}

class ChaseSystem extends ecs.ExecuteSystem<Particle> {
    systemName = 'Chase';

    filter(): ecs.IMatcher {
        return ecs.allOf(Chase, Position, Velocity);
    }

    update(hunters: Particle[]): void {
        for (const { Chase: chase, Position: position, Velocity: velocity } of hunters) {
            const prey = chase.prey?.get()?.Position;
            if (!prey) {
                const all = this.world.query<Particle>(ecs.allOf(Position));
                chase.prey = all[Math.floor(Math.random() * all.length)].ref();
                continue;
            }
            const speed = chase.speed * (chase.mood === Mood.Angry ? 3 : 1);
            const scale = speed / (Math.hypot(prey.x - position.x, prey.y - position.y) + 20);
            velocity.x = (prey.x - position.x) * scale;
            velocity.y = (prey.y - position.y) * scale;
        }
    }
}

/** Pulls everything towards the middle. */
class GravitySystem extends PackedSystem {
    systemName = 'Gravity';

    filter(): ecs.IMatcher {
        return ecs.allOf(Position, Velocity).excludeOf(Chase, Tag.Frozen);
    }

    update(chunk: Chunk): void {
        const position = chunk.columns(Position);
        const velocity = chunk.columns(Velocity);
        const strength = 7000 * this.dt;
        for (let r = 0; r < chunk.runsEnd; r += 2) {
            for (let i = chunk.runs[r], end = chunk.runs[r + 1]; i < end; i++) {
                const x = WIDTH / 2 - position.x[i];
                const y = HEIGHT / 2 - position.y[i];
                const pull = strength / (x * x + y * y + 400);
                velocity.x[i] += x * pull;
                velocity.y[i] += y * pull;
            }
        }
    }
}

class MoveSystem extends PackedSystem {
    systemName = 'Move';

    filter(): ecs.IMatcher {
        return ecs.allOf(Position, Velocity).excludeOf(Tag.Frozen);
    }

    update(chunk: Chunk): void {
        const position = chunk.columns(Position);
        const velocity = chunk.columns(Velocity);
        const dt = this.dt;
        for (let r = 0; r < chunk.runsEnd; r += 2) {
            for (let i = chunk.runs[r], end = chunk.runs[r + 1]; i < end; i++) {
                position.x[i] += velocity.x[i] * dt;
                position.y[i] += velocity.y[i] * dt;
            }
        }
    }
}

function named(name: string): ecs.System {
    return Object.assign(new ecs.System(), { systemName: name });
}

/** Adds the scene to a root, and returns the system whose `target` sets the number of particles. */
export function addScene(root: ecs.RootSystem): SpawnSystem {
    const spawner = new SpawnSystem();
    root.add(named('Population').add(new AgeSystem()).add(spawner));
    root.add(named('Physics').add(new ChaseSystem()).add(new GravitySystem()).add(new MoveSystem()));
    return spawner;
}
