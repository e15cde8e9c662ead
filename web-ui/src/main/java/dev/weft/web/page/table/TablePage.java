package dev.weft.web.page.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.mediator.Inventory;
import dev.weft.mediator.TableOutline;
import dev.weft.mediator.TableSample;
import dev.weft.web.call.Call;
import dev.weft.web.page.Figures;
import dev.weft.web.page.Urls;
import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.List;

/**
 * The page of a table or view, and the URLs of its parts.
 *
 * @param isSuspectsOnly whether the sample is of the rows with the likeliest errors
 */
public record TablePage(TableOutline table, boolean isSuspectsOnly, boolean mayWrite) {
    public static final int MOST_RELATED = 40;

    /** A part of the page, which loads after it. */
    public record With<T>(TablePage page, T part) {}

    static TablePage of(Call call) {
        Inventory inventory = call.weft().inventory();
        String name = call.required("name");
        return new TablePage(
                inventory.profiled(name).orElseGet(() -> inventory.outline(name, call.cancellation())),
                call.flag("suspects"),
                call.caller().mayWrite());
    }

    /** The id of a column's row. */
    public static String anchor(String column) {
        return "column-" + URLEncoder.encode(column, UTF_8);
    }

    /** The id of the place of a column's cleanliness, which unlike its name needs no escaping in a selector. */
    public static String trustId(String column) {
        return "trust-" + HexFormat.of().formatHex(column.getBytes(UTF_8));
    }

    /** Where a column is shown. */
    public static String url(String table, String column) {
        return Urls.table(table) + "#" + anchor(column);
    }

    /** The URL of this page, or of a part of it, in its present state. */
    public String url(String path) {
        return url(path, isSuspectsOnly);
    }

    public String url(String path, boolean suspects) {
        return Urls.of(path, "name", table.name(), "suspects", suspects ? List.of(true) : List.of());
    }

    public boolean isView() {
        return table.definition().isPresent();
    }

    /** The class of a cell that is marked, or "". */
    public static String mark(TableSample.Cell cell) {
        return cell.trust()
                .map(trust -> Figures.mark(trust.cleanliness(), trust.suspects() > 0))
                .filter(mark -> !mark.equals("good"))
                .orElse("");
    }
}
