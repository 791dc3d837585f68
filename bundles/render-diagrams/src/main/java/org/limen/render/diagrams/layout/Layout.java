package org.limen.render.diagrams.layout;

import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.IntStream;
import org.limen.api.Progress;
import org.limen.render.diagrams.notation.Diagram;

/**
 * A diagram with its places.
 *
 * @param bodies the bounds of each node's symbol
 * @param routes one for each link
 * @param junctions where a wire branches
 */
public record Layout(
        Diagram diagram,
        double width,
        double height,
        List<Rectangle2D> bodies,
        List<Route> routes,
        List<Point2D> junctions) {
    /**
     * The way of a link.
     *
     * @param path up to its head
     * @param tip where its head touches the target, coming in at {@code angle}
     * @param label the middle of its label
     * @param backwards whether it runs against the flow, from right to left
     */
    public record Route(Diagram.Link link, Path2D path, Point2D tip, double angle, Point2D label, boolean backwards) {}

    public static Layout of(Diagram diagram, Progress progress) {
        return switch (diagram.kind()) {
            case WIRING -> WireLayout.of(diagram, progress);
            case STATES -> StateLayout.of(diagram, progress);
            case GRID -> grid(diagram);
        };
    }

    private static Layout grid(Diagram diagram) {
        int count = diagram.nodes().size();
        int columns = (int) Math.ceil(Math.sqrt(count));
        double pitch = Math.max(10, Math.min(44, 520 / columns));
        List<Rectangle2D> cells = IntStream.range(0, count)
                .mapToObj(at -> cell(at % columns, at / columns, pitch))
                .toList();
        int rows = (count + columns - 1) / columns;
        return new Layout(diagram, columns * pitch, rows * pitch, cells, List.of(), List.of());
    }

    private static Rectangle2D cell(int column, int row, double pitch) {
        return new Rectangle2D.Double(column * pitch, row * pitch, pitch - 2, pitch - 2);
    }
}
