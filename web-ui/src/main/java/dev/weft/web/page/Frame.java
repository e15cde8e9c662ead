package dev.weft.web.page;

import java.util.List;

/**
 * What surrounds every page.
 *
 * @param area the path of the menu's entry to mark
 * @param who the caller's name and rights; "" for one who was not let in, and gets no menu
 * @param jobs how many are open
 * @param notes what the last action said
 */
public record Frame(String title, String area, String who, String branch, int jobs, List<String> notes) {
    public static final List<Group> MENU = List.of(
            new Group(
                    "Find",
                    List.of(new Entry("Search", "/"), new Entry("Tables", "/tables"), new Entry("Graph", "/graph"))),
            new Group(
                    "Ask",
                    List.of(new Entry("Paths", "/paths"), new Entry("SQL", "/sql"), new Entry("Views", "/views"))),
            new Group(
                    "Clean",
                    List.of(
                            new Entry("Review", "/review"),
                            new Entry("Matches", "/matches"),
                            new Entry("Rules", "/rules"))),
            new Group(
                    "Workspace",
                    List.of(
                            new Entry("Sources", "/sources"),
                            new Entry("History", "/history"),
                            new Entry("Jobs", "/jobs"))));

    /** Entries of the menu under a heading. */
    public record Group(String name, List<Entry> entries) {}

    /** A link of the menu. */
    public record Entry(String name, String path) {}
}
