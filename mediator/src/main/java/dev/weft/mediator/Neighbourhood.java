package dev.weft.mediator;

import dev.weft.mediator.discovery.GraphWalk;
import java.util.List;

/**
 * The linkage graph round a few tables.
 *
 * @param opened the tables whose links were read, in the order in which they were asked for
 * @param kinds every kind of link, joins first
 */
public record Neighbourhood(List<Opened> opened, List<Kind> kinds, List<String> notes) {
    /** How many tables can be opened at once. */
    public static final int MOST_OPEN = GraphWalk.MOST_OPEN;

    /** A table, and how many others it is linked to. */
    public record Degree(LinkedTable table, long rows, int neighbours) {}

    /** An opened table with its best neighbours, which may be fewer than its degree. */
    public record Opened(Degree degree, List<Neighbour> neighbours) {}

    /** A table with its best links to an opened one, and how many there are in all. */
    public record Neighbour(LinkedTable table, List<Edge> best, int links) {}

    /** A link, and what a user has said or may say of it. */
    public record Edge(TableLink link, boolean isConfirmed, boolean mayConfirm, boolean mayReject) {}

    /** How many links of a kind the opened tables have, whether or not it was asked for. */
    public record Kind(String name, boolean isAsked, long links) {}
}
