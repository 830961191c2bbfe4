// The latest style: Comp and IComp, tags, engine components as instances, and ComblockSystem with hook interfaces.
import { ecs } from 'creator-ecs';

class EngineComponent {
    node = { name: '', active: true };
}

@ecs.register('View', false)
class View extends EngineComponent implements ecs.IComp {
    canRecycle = false;
    ent!: ecs.Entity;

    onLoad(name: string) {
        this.node.name = name;
        this.ent = ecs.createEntity();
        this.ent.add(this);
        return this.ent as Unit;
    }
    reset() {
        this.node.active = false;
    }
}

@ecs.register('Fuel')
class Fuel extends ecs.Comp {
    litres = 2;
    reset() {
        this.litres = 2;
    }
}

@ecs.register('Log')
class Log extends ecs.Comp {
    lines: string[] = [];
    reset() {
        this.lines = [];
    }
}

@ecs.registerTag()
class Tag {
    static Driving = 0;
}

class Unit extends ecs.Entity {
    View!: View;
    Fuel!: Fuel;
}

class DriveSystem
    extends ecs.ComblockSystem<Unit>
    implements ecs.IEntityEnterSystem<Unit>, ecs.IEntityRemoveSystem, ecs.ISystemFirstUpdate
{
    private lines: string[] = [];

    init() {
        this.lines = ecs.getSingleton(Log).lines;
    }
    filter(): ecs.IMatcher {
        return ecs.allOf(View, Fuel, Tag.Driving);
    }
    entityEnter(entities: Unit[]): void {
        for (const unit of entities) this.lines.push(`${unit.View.node.name} starts`);
    }
    firstUpdate(entities: Unit[]): void {
        this.lines.push(`${entities.length} on the road`);
    }
    update(entities: Unit[]): void {
        for (const unit of entities) if (--unit.Fuel.litres === 0) unit.removeTag(Tag.Driving);
    }
    entityRemove(entities: Unit[]): void {
        for (const unit of entities) this.lines.push(`${unit.View.node.name} stops`);
    }
    onDestroy() {
        this.lines.push(`${this.group.count} left`);
    }
}

export function play(): (string | boolean)[] {
    ecs.addSingleton(new Log());
    const root = new ecs.RootSystem();
    root.add(new DriveSystem());
    root.init();
    root.initDebug();
    const views = [new View(), new View()];
    const parts: ecs.CompType<ecs.IComp>[] = [Fuel, Tag.Driving];
    const van = views[0].onLoad('van').addComponents(...parts);
    views[1].onLoad('bus').addTag(Tag.Driving).add(Fuel).litres = 9;
    for (let i = 0; i < 3; i++) root.debugExecute(1);
    van.destroy();
    root.clear();
    return [...ecs.getSingleton(Log).lines, ...views.map((view) => view.node.active)];
}
