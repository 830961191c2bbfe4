// The oldest style: components extend IComponent, and systems are told apart by their base class.
import { ecs } from 'creator-ecs';

@ecs.register('Position')
class Position extends ecs.IComponent {
    x = 0;
    reset() {
        this.x = 0;
    }
}

@ecs.register('Velocity')
class Velocity extends ecs.IComponent {
    x = 0;
    reset() {
        this.x = 0;
    }
}

@ecs.register('Arrived')
class Arrived extends ecs.IComponent {
    reset() {}
}

@ecs.register('Gust')
class Gust extends ecs.IComponent {
    force = 0;
    reset() {
        this.force = 0;
    }
}

@ecs.register('Score')
class Score extends ecs.IComponent {
    started = 0;
    finished = 0;
    reset() {
        this.started = this.finished = 0;
    }
}

class Boat extends ecs.Entity {
    Position!: Position;
    Velocity!: Velocity;
}

class StartSystem extends ecs.ReactiveSystem<Boat> {
    filter(): ecs.Matcher {
        return ecs.allOf(Position);
    }
    update(entities: Boat[]): void {
        ecs.getSinglton(Score).started += entities.length;
    }
}

class WindSystem extends ecs.EventSystem<Boat> {
    event(): ecs.IMatcher {
        return ecs.onlyOf(Gust);
    }
    filter(): ecs.IMatcher {
        return ecs.allOf(Velocity);
    }
    eventCallback(events: ecs.Entity[], entities: Boat[]): void {
        for (const event of events) for (const boat of entities) boat.Velocity.x += event.get(Gust).force;
    }
    update(): void {}
}

class SailSystem extends ecs.RExecuteSystem<Boat> {
    constructor(private readonly goal: number) {
        super();
    }
    filter(): ecs.Matcher {
        return ecs.allOf(Position, Velocity).excludeOf(Arrived);
    }
    entityEnter(entities: Boat[]): void {
        for (const boat of entities) boat.Velocity.x += 1;
    }
    update(entities: Boat[]): void {
        for (const boat of entities) {
            boat.Position.x += boat.Velocity.x * this.dt;
            if (boat.Position.x >= this.goal) boat.add(Arrived);
        }
    }
}

class HarbourSystem extends ecs.AutoDestroyEntityReactiveSystem<Boat> {
    filter(): ecs.Matcher {
        return ecs.allOf(Arrived);
    }
    update(entities: Boat[]): void {
        ecs.getSinglton(Score).finished += entities.length;
    }
}

class Regatta extends ecs.RootSystem {
    constructor() {
        super();
        this.add(new StartSystem());
        this.add(new ecs.System().add(new WindSystem()).add(new SailSystem(10)));
        this.add(new HarbourSystem());
    }
}

export function play(): number[] {
    const root = new Regatta();
    const types: ecs.ComponentConstructor[] = [Position, Velocity];
    root.init();
    for (const speed of [0, 1, 4]) ecs.createEntityWithComps<Boat>(...types).Velocity.x = speed;
    root.execute(1);
    ecs.createEntityWithComp(Gust).force = 1;
    for (let i = 0; i < 3; i++) root.execute(1);
    const score = ecs.getSinglton(Score);
    const last = ecs.createGroup<Boat>(ecs.allOf(Position), 'an old second argument').entity;
    return [score.started, score.finished, last.Position.x, ecs.activeEntityCount()];
}
