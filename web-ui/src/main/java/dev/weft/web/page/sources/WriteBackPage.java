package dev.weft.web.page.sources;

import dev.weft.mediator.Weft;
import dev.weft.mediator.WriteBacks;
import dev.weft.web.call.Call;
import dev.weft.web.call.Listing;
import dev.weft.web.page.JobPages;
import dev.weft.web.page.Routes;
import dev.weft.web.page.Urls;
import dev.weft.web.page.View;
import java.util.Optional;

/**
 * What a write-back to one source would do.
 *
 * @param isCopied whether the source is one of files, which get corrected copies
 */
public record WriteBackPage(String source, boolean isCopied, Listing corrections, boolean mayWrite) {
    private static final String PATH = "/sources/write-back";

    static void route(Routes routes) {
        routes.get(
                PATH,
                call -> new View.Page("Write-back", SourcesPage.PATH, "sources/writeBack.jte", call.required("name")));
        routes.get(PATH + "/preview", call -> new View.Part("sources/preview.jte", of(call)));
        routes.post(PATH + "/copy", call -> {
            String source = call.required("name");
            Weft weft = call.weft();
            return JobPages.start(
                    call,
                    "Write corrected copies of " + source,
                    Urls.of(PATH, "name", source),
                    (progress, cancellation) -> weft.writeBacks(cancellation).copy(source, Optional.empty()));
        });
    }

    private static WriteBackPage of(Call call) {
        String source = call.required("name");
        WriteBacks writeBacks = call.weft().writeBacks(call.cancellation());
        return new WriteBackPage(
                source,
                writeBacks.isCopied(source),
                Listing.of(writeBacks.preview(source)),
                call.caller().mayWrite());
    }
}
