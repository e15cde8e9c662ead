package dev.weft.web.page.match;

import dev.weft.web.call.Call;
import dev.weft.web.page.Urls;
import java.util.stream.Stream;

/** A match, and the person who answers. Every URL of its pages holds both. */
public record MatchAddress(String name, String by) {
    static MatchAddress of(Call call) {
        return new MatchAddress(
                call.required("name"),
                call.one("by").orElse(call.caller().name()).strip());
    }

    /** A path with these two and more names and values. */
    public String url(String path, Object... more) {
        return Urls.of(
                path,
                Stream.concat(Stream.of("name", name, "by", by), Stream.of(more))
                        .toArray());
    }
}
