package dev.weft.web.page.table;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Inventory;
import dev.weft.mediator.Result;
import dev.weft.mediator.TableOutline;
import dev.weft.mediator.TableSample;
import dev.weft.web.call.Call;
import dev.weft.web.call.Listing;
import dev.weft.web.page.Htmx;
import dev.weft.web.page.Routes;
import dev.weft.web.page.View;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The URLs of tables. A page comes at once from the profiles, and whatever needs a store loads after it. */
public final class TablePages {
    private static final int EXTENSIONS = 12;
    private static final int CORRECTIONS = 50;

    private TablePages() {}

    public static void route(Routes routes) {
        routes.get("/tables", call -> new View.Page("Tables", "/tables", "table/all.jte", TableList.of(call, false)));
        routes.get("/tables/asked", TablePages::asked);
        routes.get("/table", TablePages::table);
        part(routes, "sample", TablePages::sample);
        part(routes, "doubts", TablePages::doubts);
        part(routes, "related", TablePages::related);
        part(routes, "extensions", TablePages::extensions);
        part(routes, "corrections", TablePages::corrections);
        routes.post("/table/correct", TablePages::correct);
    }

    private static View table(Call call) {
        if (call.one("name").isEmpty()) {
            return new View.Redirect("/tables");
        }
        try {
            TablePage page = TablePage.of(call);
            return new View.Page(page.table().name(), "/tables", "table/page.jte", page);
        } catch (WeftException e) {
            if (e.code() != ErrorCode.UNKNOWN_TABLE) {
                throw e;
            }
            call.context().status(HttpStatus.NOT_FOUND);
            return new View.Page("No such table", "/tables", "table/missing.jte", call.required("name"));
        }
    }

    private static void part(Routes routes, String name, BiFunction<Call, TableOutline, Object> load) {
        routes.get("/table/" + name, call -> {
            TablePage page = TablePage.of(call);
            return new View.Part("table/" + name + ".jte", new TablePage.With<>(page, load.apply(call, page.table())));
        });
    }

    private static TableSample sample(Call call, TableOutline table) {
        return inventory(call).sample(table, call.flag("suspects"), call.cancellation());
    }

    private static List<TableSample.Doubt> doubts(Call call, TableOutline view) {
        int row = call.whole("row").orElse(1);
        int column = call.whole("column").orElse(1);
        return inventory(call).doubts(view, row, column, call.cancellation());
    }

    private static List<Inventory.Relation> related(Call call, TableOutline table) {
        return table.table()
                .map(name -> inventory(call).relations(name, call.cancellation()))
                .orElse(List.of());
    }

    private static Listing extensions(Call call, TableOutline table) {
        return Listing.of(inventory(call).extensions(table, EXTENSIONS, call.cancellation()));
    }

    private static Listing corrections(Call call, TableOutline table) {
        return Listing.of(call.weft().corrections(Optional.of(table.sqlName()), call.cancellation()), CORRECTIONS);
    }

    /** A list that the sources only confirm stays in the page, and so keeps the keyboard's focus. */
    private static View asked(Call call) {
        TableList asked = TableList.of(call, true);
        TableList known = TableList.of(call, false);
        if (!known.isWaiting() && asked.chosenSources().equals(known.chosenSources())) {
            Htmx.keepPage(call.context());
        }
        return new View.Part("table/list.jte", asked);
    }

    private static View correct(Call call) {
        TablePage page = TablePage.of(call);
        Result saved = call.weft()
                .correct(
                        call.required("table"),
                        call.verbatim("row").orElse(""),
                        call.required("column"),
                        answer(call),
                        call.cancellation());
        return View.Redirect.after(saved, page.url("/table"));
    }

    /** The button that was pressed names the field that holds the value. A field that is not there means NULL. */
    private static @Nullable String answer(Call call) {
        return call.verbatim(call.required("answer")).orElse(null);
    }

    private static Inventory inventory(Call call) {
        return call.weft().inventory();
    }
}
