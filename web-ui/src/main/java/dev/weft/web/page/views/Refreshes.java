package dev.weft.web.page.views;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.weft.mediator.Result;
import dev.weft.mediator.Views;
import dev.weft.mediator.Weft;
import dev.weft.web.call.Call;
import dev.weft.web.call.Listing;
import dev.weft.web.call.Refusal;
import dev.weft.web.page.JobPages;
import dev.weft.web.page.Urls;
import dev.weft.web.page.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Runs refreshes as jobs, and remembers what the last ones did. */
public final class Refreshes {
    private static final int REMEMBERED = 100;

    private final Cache<String, Report> reports =
            CacheBuilder.newBuilder().maximumSize(REMEMBERED).build();

    /** What one refresh did: a row for each view. */
    public record Report(List<Listing.Row> rows, List<Views.CostlyReview> costly, List<String> notes) {
        /** An offer to drop a view is drawn with its buttons, so its note is left out. */
        static Report of(Views.Refresh refresh) {
            Listing listing = Listing.whole(refresh.report());
            List<String> notes = new ArrayList<>(listing.notes());
            refresh.costly().forEach(offer -> notes.remove(offer.note()));
            return new Report(listing.rows(), refresh.costly(), notes);
        }
    }

    Refreshes() {}

    Optional<Report> report(Call call) {
        return call.one("refresh").map(reports::getIfPresent);
    }

    /** The job fails if any view does, and its report tells what became of the others. */
    View start(Call call) {
        Optional<String> view = call.one("name");
        boolean full = call.flag("full");
        Weft weft = call.weft();
        String id = UUID.randomUUID().toString();
        String page = Urls.of(ViewsPage.PATH, "refresh", id);
        try {
            return JobPages.start(call, "Refresh " + view.orElse("all views"), page, (progress, cancellation) -> {
                Views.Refresh refresh = weft.views(progress, cancellation).refresh(view.map(Views::sqlName), full);
                reports.put(id, Report.of(refresh));
                refresh.checkAllDone();
                return Result.done(List.of());
            });
        } catch (Refusal failedAtOnce) {
            if (reports.getIfPresent(id) == null) {
                throw failedAtOnce;
            }
            return new View.Redirect(page);
        }
    }
}
