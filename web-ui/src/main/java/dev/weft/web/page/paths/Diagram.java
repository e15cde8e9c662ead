package dev.weft.web.page.paths;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.mediator.JoinWays;
import dev.weft.mediator.LinkedTable;
import dev.weft.mediator.TableLink;
import dev.weft.web.page.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out a way from left to right: a box for each table, and a line for each pair of columns that are joined. */
public final class Diagram {
    public static final int BOX_WIDTH = 176;
    public static final int HEAD = 42;
    private static final int LINE = 20;
    private static final int GAP_ACROSS = 92;
    private static final int GAP_DOWN = 14;
    private static final int MOST_SHRUNK = 5;
    private static final int MARGIN = 2;
    private static final int MOST_LETTERS = 20;

    /** A table with the columns that are joined or collected. */
    public record Box(LinkedTable table, int x, int y, List<Column> columns) {
        public int height() {
            return HEAD + LINE * columns.size() + 8;
        }

        /** Where a column's line lies. A match may compare none, and then meets the box's head. */
        private int level(List<String> joined, int at) {
            return joined.isEmpty()
                    ? y + HEAD / 2
                    : columns.stream()
                            .filter(column -> column.name.equals(joined.get(Math.min(at, joined.size() - 1))))
                            .findFirst()
                            .orElseThrow()
                            .y;
        }
    }

    /** One line in a box. */
    public record Column(String name, boolean isCollected, int y) {}

    /** The SVG paths of a join's lines and of their heads, which point to the key, and the place of its label. */
    public record Join(TableLink link, String lines, String heads, int labelX, int labelY) {}

    private final JoinWays.Way way;
    private final List<ColumnName> collected;
    private final Map<TableName, Box> boxes = new LinkedHashMap<>();

    public Diagram(JoinWays.Way way, List<ColumnName> collected) {
        this.way = way;
        this.collected = collected;
        place(0, MARGIN, MARGIN);
    }

    /** Places a table and all that hang on it, and returns the first free height below them. */
    private int place(int index, int x, int y) {
        LinkedTable table = way.tables().get(index);
        Box box = new Box(table, x, y, columns(table.name(), y));
        boxes.put(table.name(), box);
        int free = y;
        for (int next = index + 1; next < way.tables().size(); next++) {
            TableLink join = way.joins().get(next - 1);
            if (ends(join).anyMatch(end -> end.table().equals(table.name()))) {
                free = place(next, x + BOX_WIDTH + GAP_ACROSS, free);
            }
        }
        return Math.max(free, y + box.height() + GAP_DOWN);
    }

    private List<Column> columns(TableName table, int top) {
        List<String> names = Stream.concat(
                        way.joins().stream()
                                .flatMap(Diagram::ends)
                                .filter(end -> end.table().equals(table))
                                .flatMap(end -> end.columns().stream()),
                        collected.stream()
                                .filter(column -> column.table().equals(table))
                                .map(ColumnName::column))
                .distinct()
                .toList();
        return IntStream.range(0, names.size())
                .mapToObj(at -> new Column(
                        names.get(at),
                        collected.contains(new ColumnName(table, names.get(at))),
                        top + HEAD + 4 + LINE * at + LINE / 2))
                .toList();
    }

    private static Stream<TableLink.End> ends(TableLink join) {
        return Stream.of(join.from(), join.to());
    }

    public List<Box> boxes() {
        return List.copyOf(boxes.values());
    }

    public List<Join> joins() {
        return way.joins().stream().map(this::join).toList();
    }

    private Join join(TableLink link) {
        Box from = Objects.requireNonNull(boxes.get(link.from().table()));
        Box to = Objects.requireNonNull(boxes.get(link.to().table()));
        boolean rightward = from.x < to.x;
        int start = from.x + (rightward ? BOX_WIDTH : 0);
        int end = to.x + (rightward ? 0 : BOX_WIDTH);
        int middle = (start + end) / 2;
        List<String> lines = new ArrayList<>();
        List<String> heads = new ArrayList<>();
        List<Integer> levels = new ArrayList<>();
        int pairs = Math.max(link.from().columns().size(), link.to().columns().size());
        for (int at = 0; at < Math.max(1, pairs); at++) {
            int leaves = from.level(link.from().columns(), at);
            int arrives = to.level(link.to().columns(), at);
            levels.addAll(List.of(leaves, arrives));
            lines.add(String.format(
                    Locale.ROOT,
                    "M%d %dC%d %d %d %d %d %d",
                    start,
                    leaves,
                    middle,
                    leaves,
                    middle,
                    arrives,
                    end,
                    arrives));
            heads.add(String.format(Locale.ROOT, "M%d %dl%d -4v8z", end, arrives, rightward ? -8 : 8));
        }
        // The lines to a lower box fall steeply, and leave room only beneath them.
        int label = from.y == to.y
                ? levels.stream().min(Integer::compare).orElseThrow() - 7
                : levels.stream().max(Integer::compare).orElseThrow() + 17;
        return new Join(link, String.join("", lines), String.join("", heads), middle, label);
    }

    public int width() {
        return boxes.values().stream().mapToInt(Box::x).max().orElseThrow() + BOX_WIDTH + MARGIN;
    }

    /** Whether it can still be read when it is shrunk to the width of a page. A longer one scrolls. */
    public boolean mayShrink() {
        return width() <= MOST_SHRUNK * (BOX_WIDTH + GAP_ACROSS);
    }

    public int height() {
        return boxes.values().stream()
                        .mapToInt(box -> box.y + box.height())
                        .max()
                        .orElseThrow()
                + MARGIN;
    }

    /** As much of a name as a box holds. */
    public static String fitted(String name) {
        return Texts.shortened(name, MOST_LETTERS);
    }
}
