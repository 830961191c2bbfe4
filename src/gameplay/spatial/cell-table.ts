/** @internal The places in {@link CellTable.query}. */
export const enum Query {
    X,
    Y,
    Radius,
    MinX,
    MinY,
    MaxX,
    MaxY,
}

const MIN_CELLS = 64;
/** A table this much of the points' extent is enough: a little wrapping costs less than twice the cells. */
const COVERAGE = 0.8;

/**
 * @internal Points sorted by cell with one counting sort. The table wraps around in both directions, so any
 * coordinate has a cell and a row of cells is one run of points (benchmark: grid_uniform). Its size depends on
 * the points alone, never on earlier builds, and so does the order of results. Cells are found by rounding
 * towards 0, which `&` does for nothing; that those at 0 are twice as wide is harmless.
 */
export class CellTable {
    count = 0;
    /** The points as the caller numbers them. */
    inputX = new Float64Array(0);
    inputY = new Float64Array(0);
    /** The points by cell, and the caller's number of each. */
    xs = new Float64Array(0);
    ys = new Float64Array(0);
    ids = new Int32Array(0);
    /** The box around the points, which the caller writes too. */
    minX = 0;
    minY = 0;
    maxX = 0;
    maxY = 0;
    /** The numbers of a query. As arguments of a call that is not inlined, each would be boxed. */
    readonly query = new Float64Array(7);
    private readonly perUnit: number;
    private columns = 1;
    private rows = 1;
    private cells = new Int32Array(0);
    /** Where each cell's points begin. */
    private starts = new Int32Array(0);
    /** Pairs of from and to: the points that a query has to look at. */
    private runs = new Int32Array(0);

    constructor(readonly cellSize: number) {
        this.perUnit = 1 / cellSize;
    }

    /** Makes room for `count` points, which the caller then writes to `inputX` and `inputY`. */
    resize(count: number): void {
        this.count = count;
        if (count <= this.ids.length) return;
        const capacity = Math.max(count, this.ids.length * 2);
        this.inputX = new Float64Array(capacity);
        this.inputY = new Float64Array(capacity);
        this.xs = new Float64Array(capacity);
        this.ys = new Float64Array(capacity);
        this.ids = new Int32Array(capacity);
        this.cells = new Int32Array(capacity);
    }

    build(): void {
        const { count, inputX, inputY, xs, ys, ids, cells, perUnit } = this;
        if (count === 0) return;
        this.chooseSize();
        const { columns, rows, starts } = this;
        const size = columns * rows;
        starts.fill(0, 0, size + 1);
        for (let i = 0; i < count; i++) {
            const column = (inputX[i] * perUnit) & (columns - 1);
            const row = (inputY[i] * perUnit) & (rows - 1);
            starts[(cells[i] = Math.imul(row, columns) | column)]++;
        }
        for (let cell = 0, sum = 0; cell <= size; cell++) starts[cell] = sum = (sum + starts[cell]) | 0;
        for (let i = count - 1; i >= 0; i--) {
            const at = --starts[cells[i]];
            xs[at] = inputX[i];
            ys[at] = inputY[i];
            ids[at] = i;
        }
    }

    /** Writes to `hits` the places, from `least` on, of the points in the query's circle, and returns their number. */
    inCircle(hits: Int32Array, least: number): number {
        const { query, xs, ys, runs } = this;
        const x = query[Query.X];
        const y = query[Query.Y];
        const radius = query[Query.Radius];
        const limit = radius * radius;
        // The box is a hair wider than the circle, so that rounding never loses a point on its edge.
        const reach = radius + (radius + Math.abs(x) + Math.abs(y)) * 1e-15 + 1e-150;
        query[Query.MinX] = x - reach;
        query[Query.MinY] = y - reach;
        query[Query.MaxX] = x + reach;
        query[Query.MaxY] = y + reach;
        let found = 0;
        for (let run = 0, end = this.findRuns(); run < end; run += 2) {
            for (let at = Math.max(runs[run], least), to = runs[run + 1]; at < to; at++) {
                const dx = xs[at] - x;
                const dy = ys[at] - y;
                // Writing always and counting by arithmetic avoids a branch that cannot be predicted.
                hits[found] = at;
                found += +(dx * dx + dy * dy <= limit);
            }
        }
        return found;
    }

    /** The same for the query's box. */
    inBox(hits: Int32Array): number {
        const { query, xs, ys, runs } = this;
        const minX = query[Query.MinX];
        const minY = query[Query.MinY];
        const maxX = query[Query.MaxX];
        const maxY = query[Query.MaxY];
        let found = 0;
        for (let run = 0, end = this.findRuns(); run < end; run += 2) {
            for (let at = runs[run], to = runs[run + 1]; at < to; at++) {
                const x = xs[at];
                const y = ys[at];
                hits[found] = at;
                found += +(x >= minX) & +(x <= maxX) & +(y >= minY) & +(y <= maxY);
            }
        }
        return found;
    }

    /** Chooses a table that covers the points, if two to four cells per point are enough. */
    private chooseSize(): void {
        const { count, perUnit, minX, minY, maxX, maxY } = this;
        const most = Math.max(MIN_CELLS, count * 4);
        const width = (Math.trunc(maxX * perUnit) - Math.trunc(minX * perUnit) + 1) * COVERAGE;
        const height = (Math.trunc(maxY * perUnit) - Math.trunc(minY * perUnit) + 1) * COVERAGE;
        let columns = 1;
        let rows = 1;
        while (columns * rows * 2 <= most && (columns < width || rows < height)) {
            if (columns < width && (columns <= rows || !(rows < height))) columns *= 2;
            else rows *= 2;
        }
        this.columns = columns;
        this.rows = rows;
        if (this.starts.length <= columns * rows) this.starts = new Int32Array(columns * rows + 1);
        if (this.runs.length < rows * 4) this.runs = new Int32Array(rows * 4);
    }

    /** Fills `runs` for the query's box, with each cell at most once, and returns how many numbers it wrote. */
    private findRuns(): number {
        const { query, perUnit, columns, rows, starts, runs } = this;
        const minX = query[Query.MinX] > this.minX ? query[Query.MinX] : this.minX;
        const minY = query[Query.MinY] > this.minY ? query[Query.MinY] : this.minY;
        const maxX = query[Query.MaxX] < this.maxX ? query[Query.MaxX] : this.maxX;
        const maxY = query[Query.MaxY] < this.maxY ? query[Query.MaxY] : this.maxY;
        if (this.count === 0 || minX > maxX || minY > maxY) return 0;
        const left = Math.trunc(minX * perUnit);
        const top = Math.trunc(minY * perUnit);
        const across = Math.trunc(maxX * perUnit) - left + 1;
        const down = Math.trunc(maxY * perUnit) - top + 1;
        const first = left & (columns - 1);
        const last = first + (across < columns ? across | 0 : columns);
        let row = top & (rows - 1);
        let size = 0;
        for (let todo = down < rows ? down | 0 : rows; todo > 0; todo--) {
            const base = row * columns;
            runs[size++] = starts[base + first];
            runs[size++] = starts[base + (last < columns ? last : columns)];
            if (last > columns) {
                runs[size++] = starts[base];
                runs[size++] = starts[base + last - columns];
            }
            row = (row + 1) & (rows - 1);
        }
        return size;
    }
}
