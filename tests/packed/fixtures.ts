import { ecs } from 'creator-ecs';
import { registerPacked } from 'creator-ecs/packed';
import { field } from 'creator-ecs/schema';

@registerPacked('Spot')
export class Spot {
    @field.f32 x = 1.5;
    @field.i16 y = -2;
    sum() {
        return this.x + this.y;
    }
}

@registerPacked('Speed')
export class Speed {
    @field.f64 value = 7;
}

@ecs.register('Label')
export class Label extends ecs.Comp {
    text = '';
    reset() {
        this.text = '';
    }
}

@ecs.registerTag()
export class Mark {
    static Red = 0;
    static Blue = 0;
}

export function indexesOf(chunk) {
    const indexes = [];
    for (let r = 0; r < chunk.runsEnd; r += 2) {
        for (let i = chunk.runs[r]; i < chunk.runs[r + 1]; i++) indexes.push(i);
    }
    return indexes;
}

export const refusal = (code, text = '') =>
    expect.objectContaining({ code, message: expect.stringContaining(text) });
