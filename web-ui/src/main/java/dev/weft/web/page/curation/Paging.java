package dev.weft.web.page.curation;

import dev.weft.web.call.Call;

/**
 * Which page of a long list is shown.
 *
 * @param number counts from 1
 */
public record Paging(int number, int size) {
    public static Paging of(Call call, int size) {
        return new Paging(Math.max(1, Math.min(call.whole("page").orElse(1), Integer.MAX_VALUE / size)), size);
    }

    public int skipped() {
        return (number - 1) * size;
    }

    /** The place of the page's last entry. */
    public long end(long total) {
        return Math.min(total, (long) number * size);
    }
}
