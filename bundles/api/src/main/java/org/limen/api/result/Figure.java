package org.limen.api.result;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.limen.api.model.StateMachine;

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
    record Graph(String title, List<Vertex> vertices, List<Edge> edges) implements Figure {
        /** A machine's states, with one arrow for each pair, labelled with the input and output of each of its rows. */
        public static Graph of(StateMachine machine) {
            List<Vertex> vertices = new ArrayList<>();
            List<Edge> edges = new ArrayList<>();
            for (List<StateMachine.Transition> rows : machine.rowsByState()) {
                int state = vertices.size();
                vertices.add(new Vertex(machine.states().get(state), state == machine.start() ? Vertex.START : ""));
                Map<Integer, StringJoiner> labels = new LinkedHashMap<>();
                rows.stream()
                        .filter(row -> row.to() != StateMachine.ANY)
                        .forEach(row -> labels.computeIfAbsent(row.to(), to -> new StringJoiner(", "))
                                .add(row.input() + "/" + row.output()));
                labels.forEach((to, label) -> edges.add(new Edge(state, to, label.toString())));
            }
            return new Graph(
                    "States; arrows show " + String.join(" ", machine.inputs()) + " / "
                            + String.join(" ", machine.outputs()),
                    vertices,
                    edges);
        }
    }

    record Vertex(String label, String group) {
        /** The group of the state that a machine starts in. */
        public static final String START = "start";
    }

    record Edge(int from, int to, String label) {}
}
