class NotMeasured extends Error {}

/** Marks each goal met or missed. A goal is "not run" if a figure that it needs is absent or comes from a failed case. */
export function judge(suites, groups) {
    return suites.flatMap((suite) => {
        function metricsOf(name, contender, { mode = 'jit', variant = 'plain' } = {}) {
            const group = groups.find((g) => g.suite === suite && g.spec.name === name && g.mode === mode);
            const result = group?.results.find((r) => r.contender === contender && r.variant === variant);
            if (!result?.metrics || group.failed) throw new NotMeasured();
            return result.metrics;
        }
        return (suite.goals ?? []).map(({ value: read, ...goal }) => {
            try {
                const value = read(metricsOf);
                const met = value >= (goal.atLeast ?? -Infinity) && value <= (goal.atMost ?? Infinity);
                return { suite: suite.name, ...goal, value, verdict: met ? 'met' : 'missed' };
            } catch (error) {
                if (!(error instanceof NotMeasured)) throw error;
                return { suite: suite.name, ...goal, verdict: 'not run' };
            }
        });
    });
}

/** The goal that `contender` takes at most 1/`times` of the median frame time of `rival`. */
export function fasterThan(name, contender, rival, times, mode = 'jit') {
    return {
        label: `${name}, ${mode}: speed of ${contender} over ${rival}`,
        atLeast: times,
        unit: '×',
        value: (of) => of(name, rival, { mode }).median / of(name, contender, { mode }).median,
    };
}

/** The goal that a steady frame allocates under 1 kB. */
export function allocatesLittle(name, contender, mode = 'jit') {
    return {
        label: `${name}, ${mode}: allocation a frame of ${contender}`,
        atMost: 1000,
        unit: ' B',
        value: (of) => of(name, contender, { mode }).allocated,
    };
}
