package dev.weft.mediator.view;

import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.view.delta.Outcome;

/** What became of one view in a refresh. */
public sealed interface Refreshed {
    String view();

    /**
     * It is up to date.
     *
     * @param before how it stood, which is why anything was done
     */
    record Done(String view, ViewStanding before, Outcome outcome, long rows) implements Refreshed {}

    /** It is as it was. */
    record Failed(String view, WeftException failure) implements Refreshed {}
}
