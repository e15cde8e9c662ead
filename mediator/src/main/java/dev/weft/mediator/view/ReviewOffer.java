package dev.weft.mediator.view;

import dev.weft.mediator.catalog.SqlNames;
import java.util.Locale;

/**
 * What new review a view needs after a refresh.
 *
 * @param cost in checks
 * @param why a clause
 */
public record ReviewOffer(String view, double cost, String why) {
    /** The cost, and the offer to drop the view. */
    public String note() {
        String name = SqlNames.identifier(view);
        return String.format(
                Locale.ROOT,
                "The view %s needs new review at a cost of about %,.0f checks, since %s. `weft review %s --budget"
                        + " %.0f` asks them. If it is no longer worth that, drop it: DROP MATERIALIZED VIEW %s.",
                view,
                cost,
                why,
                name,
                Math.ceil(cost),
                name);
    }
}
