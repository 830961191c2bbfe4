import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ecs } from 'creator-ecs';
import { Prefabs } from 'creator-ecs/gameplay';
import { field, named } from 'creator-ecs/schema';

enum Mood {
    Calm,
    Angry,
}

@ecs.register('Body')
class Body extends ecs.Comp {
    @field.u16 health = 1;
    @field.enum(Mood) mood = Mood.Calm;
    @field.vec2 offset = { x: 0, y: 0 };
    @field.array(field.string) items: string[] = [];
}

@ecs.register('Wings')
class Wings extends ecs.Comp {
    @field.f32 span = 2;
}

@ecs.registerTag()
class Is {
    static Hostile = 0;
}

@named('Lore')
class Lore {
    @field.string title = '';
}

test('a prefab file of version 1 opens whole', () => {
    const prefabs = new Prefabs();
    prefabs.load(readFileSync(join(__dirname, 'golden/prefabs-1.json.txt')), 'prefabs-1.json');
    const [orc, chief] = ['Orc', 'Chief'].map((name) => prefabs.spawn(new ecs.World(), name));

    expect(orc.get(Body)).toMatchObject({
        health: 10,
        mood: Mood.Angry,
        offset: { x: 1, y: 2 },
        items: ['axe', 'rope'],
    });
    expect([orc.get(Wings).span, orc.has(Is.Hostile)]).toEqual([2, true]);
    expect(chief.get(Body)).toMatchObject({
        health: 50,
        mood: Mood.Angry,
        offset: { x: -0.5, y: 3 },
        items: ['crown'],
    });
    expect([chief.has(Wings), chief.has(Is.Hostile)]).toEqual([false, false]);
    expect(prefabs.shared(chief, Lore).title).toBe('兽人');
});
