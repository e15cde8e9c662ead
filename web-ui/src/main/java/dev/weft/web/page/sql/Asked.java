package dev.weft.web.page.sql;

import dev.weft.mediator.Inspector;
import dev.weft.mediator.SqlOptions;
import dev.weft.web.call.Call;

/**
 * A statement and how it is to be run.
 *
 * @param raw whether tables are read as stored
 * @param plain whether the scores are left out
 */
public record Asked(String text, boolean raw, boolean plain) {
    static Asked of(Call call) {
        return new Asked(call.one("q").orElse(""), call.flag("raw"), call.flag("plain"));
    }

    SqlOptions options() {
        return SqlOptions.DEFAULT.withRaw(raw);
    }

    Inspector inspector(Call call) {
        return call.weft().inspector(options(), call.cancellation());
    }
}
