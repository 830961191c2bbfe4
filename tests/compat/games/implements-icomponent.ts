// The middle style: plain classes implement IComponent, with no ent and no reset, and the import is a star.
import * as ecs from 'creator-ecs';

@ecs.register('Health')
class Health implements ecs.IComponent {
    hp: number = 3;
}

@ecs.register('Poison')
class Poison implements ecs.IComponent {
    turns: number = 2;
}

@ecs.register('Name')
class Name implements ecs.IComponent {
    text: string = '';
    reset() {
        this.text = '';
    }
}

class Monster extends ecs.Entity {
    Health!: Health;
    Poison!: Poison;
    Name!: Name;
}

class PoisonSystem extends ecs.ExecuteSystem<Monster> {
    filter() {
        return ecs.allOf(Health, Poison);
    }
    update(entities: Monster[]) {
        for (let i = 0; i < entities.length; i++) {
            entities[i].Health.hp -= 1;
            if (--entities[i].Poison.turns === 0) entities[i].remove(Poison);
        }
    }
}

class DeathSystem extends ecs.ExecuteSystem<Monster> {
    fallen: string[] = [];
    filter() {
        return ecs.allOf(Health);
    }
    update(entities: Monster[]) {
        entities.sort((a, b) => a.Health.hp - b.Health.hp);
        while (entities.length > 0 && entities[0].Health.hp <= 0) {
            this.fallen.push(entities[0].Name.text);
            entities.shift()!.destroy();
        }
    }
}

function give<T extends ecs.IComponent>(entity: ecs.Entity, type: ecs.ComponentConstructor<T>): T {
    return entity.add(type);
}

export function play(): (string | number)[] {
    const deaths = new DeathSystem();
    const systems: ecs.ISystem[] = [new PoisonSystem(), deaths];
    const root = new ecs.RootSystem();
    systems.forEach((system) => root.add(system));
    root.init();
    const [rat, bat] = ['rat', 'bat'].map((text) => {
        const monster = ecs.createEntity<Monster>();
        give(monster, Name).text = text;
        give(monster, Health);
        give(monster, Poison);
        return monster;
    });
    const batId: number = bat.eid;
    for (let i = 0; i < 3; i++) root.execute(1);
    ecs.getEntityByEid<Monster>(batId)!.add(Poison);
    root.execute(1);
    return [...deaths.fallen, rat.Health.hp, ecs.createEntityWithComp(Health).hp];
}
