/** Systems as a list of plain functions, for libraries that have no scheduler. */
export function pipeline() {
    const systems = [];
    return {
        run: (...added) => systems.push(...added),
        frame() {
            for (let i = 0; i < systems.length; i++) systems[i]();
        },
        dropSystems() {
            systems.length = 0;
        },
    };
}
