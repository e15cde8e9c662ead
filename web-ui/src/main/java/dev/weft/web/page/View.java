package dev.weft.web.page;

import dev.weft.mediator.Result;
import java.util.List;

/** What a request for a page is answered with. */
public sealed interface View {
    /**
     * A template inside the frame.
     *
     * @param area the path of the menu's entry to mark
     */
    record Page(String title, String area, String template, Object model) implements View {}

    /** A template alone, for htmx to put into a page. */
    record Part(String template, Object model) implements View {}

    /** Goes to another page, which shows these sentences once. */
    record Redirect(String url, List<String> notes) implements View {
        public Redirect(String url) {
            this(url, List.of());
        }

        /** With what a change says. Its result is closed. */
        public static Redirect after(Result change, String url) {
            try (change) {
                return new Redirect(url, change.notes());
            }
        }
    }

    /** Values for a page's script. */
    record Json(Object value) implements View {}
}
