package org.limen.api.result;

import java.util.List;

/** The data behind a picture, with no word on how to draw it. */
public sealed interface Figure {
    String title();

    /** Series on common axes. A label holds its unit, as in {@code time (ms)}. */
    record Chart(String title, String xLabel, String yLabel, List<Series> series) implements Figure {}

    /** Points in order; NaN breaks a line. {@code error} is half of each point's interval, or empty. */
    record Series(String name, Mark mark, double[] x, double[] y, double[] error) {
        public Series(String name, Mark mark, double[] x, double[] y) {
            this(name, mark, x, y, new double[0]);
        }
    }

    /** What a series is. Arrows take their points in pairs, tail then head. */
    enum Mark {
        LINE,
        DASHED_LINE,
        STEPS,
        POINTS,
        OPEN_POINTS,
        BARS,
        ARROWS
    }

    /**
     * A number for each row and column, as {@code values[row][column]}; NaN is an empty cell. The first row is at the
     * top. Values of both signs get a scale that is pale at zero.
     */
    record HeatMap(
            String title,
            String xLabel,
            String yLabel,
            String valueLabel,
            List<String> columns,
            List<String> rows,
            double[][] values)
            implements Figure {}

    /** A directed graph. Vertices of one group belong together, as the states of an attractor do. */
    record Graph(String title, List<Vertex> vertices, List<Edge> edges) implements Figure {}

    record Vertex(String label, String group) {}

    record Edge(int from, int to, String label) {}
}
