import { Random, resolve } from 'creator-ecs/gameplay';
import { newGame } from './support';

const draw = <T>(count: number, next: () => T) => Array.from({ length: count }, next);

test('each world has its own sequence, which its seed and its state repeat', () => {
    const [a, b] = [newGame(), newGame()].map(({ world }) => resolve(world, Random).seed(7));
    const state = a.state;
    const numbers = draw(5, () => a.float());
    expect(draw(5, () => b.float())).toEqual(numbers);
    a.state = state;
    expect(draw(5, () => a.float())).toEqual(numbers);
});

test('the first numbers of neighbouring seeds are spread evenly', () => {
    const tenths = new Array(10).fill(0);
    for (let seed = 0; seed < 1000; seed++) tenths[Math.floor(new Random().seed(seed).float() * 10)]++;
    expect(Math.min(...tenths)).toBeGreaterThan(70);
});

test('every draw keeps to its range and its odds', () => {
    const random = new Random();
    expect(new Set(draw(200, () => random.int(-1, 2)))).toEqual(new Set([-1, 0, 1, 2]));
    expect(draw(200, () => random.range(-3, -2)).every((n) => n >= -3 && n <= -2)).toBe(true);
    expect(new Set(draw(50, () => random.pick(['a', 'b'])))).toEqual(new Set(['a', 'b']));
    expect(draw(4000, () => random.chance(0.25)).filter(Boolean).length / 4000).toBeCloseTo(0.25, 1);
    const picks = draw(4000, () => random.weighted([0, 3, 1, 0]));
    expect(new Set(picks)).toEqual(new Set([1, 2]));
    expect(picks.filter((index) => index === 1).length / 4000).toBeCloseTo(0.75, 1);
    expect(new Set(draw(200, () => random.shuffle([1, 2, 3]).join())).size).toBe(6);
});

test('bad arguments are refused, and use up no number', () => {
    const random = new Random();
    const misuses = [
        () => random.seed(0.5),
        () => random.int(2, 1),
        () => random.int(0, 1.5),
        () => random.pick([]),
        () => random.weighted([0, 0]),
        () => random.weighted([2, -1]),
        () => (random.state = [0, 0, 0, 0]),
    ];
    for (const misuse of misuses) expect(misuse).toThrow(/BAD_ARGUMENT/);
    expect(random.state).toEqual(new Random().state);
});
